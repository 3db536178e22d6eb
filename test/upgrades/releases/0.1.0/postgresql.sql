--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: pg_trgm; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;


--
-- Name: EXTENSION pg_trgm; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION pg_trgm IS 'text similarity measurement and index searching based on trigrams';


--
-- Name: _clamped(numeric, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public._clamped(count numeric, most bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE STRICT
    AS $$SELECT least(greatest(count, -most), most)$$;


--
-- Name: _in_years(anyelement); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public._in_years(moment anyelement) RETURNS anyelement
    LANGUAGE plpgsql STABLE STRICT
    AS $$
  BEGIN
    IF moment < '0001-01-01' OR moment >= '10000-01-01' THEN RAISE datetime_field_overflow; END IF;
    RETURN moment;
  END $$;


--
-- Name: _safe_integer(numeric); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public._safe_integer(whole numeric) RETURNS bigint
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $$
  BEGIN
    IF abs(whole) > 9007199254740991 THEN RAISE numeric_value_out_of_range; END IF;
    RETURN whole;
  END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: _access_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._access_log (
    id text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    subject_id text COLLATE pg_catalog."C",
    address text COLLATE pg_catalog."C",
    detail text COLLATE pg_catalog."C"
);


--
-- Name: _attempts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._attempts (
    subject text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    resets_at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _comments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._comments (
    id text NOT NULL COLLATE pg_catalog."C",
    record_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    mentions text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    edited_at text COLLATE pg_catalog."C"
);


--
-- Name: _definitions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._definitions (
    revision bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    applied_at text NOT NULL COLLATE pg_catalog."C",
    applied_by text COLLATE pg_catalog."C",
    changes text NOT NULL COLLATE pg_catalog."C",
    succession text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _feed; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._feed (
    "position" bigint DEFAULT ((pg_current_xact_id())::text)::bigint NOT NULL,
    at text NOT NULL,
    entries text NOT NULL
);


--
-- Name: _file_uses; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._file_uses (
    file_id text NOT NULL COLLATE pg_catalog."C",
    entity text NOT NULL COLLATE pg_catalog."C",
    field text NOT NULL COLLATE pg_catalog."C",
    record_id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._files (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _history; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._history (
    record_id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    entity text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    action text COLLATE pg_catalog."C",
    changes text NOT NULL COLLATE pg_catalog."C",
    parent_id text COLLATE pg_catalog."C",
    parent_version bigint,
    revision bigint NOT NULL
);


--
-- Name: _identities; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._identities (
    issuer text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    linked_at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _marks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._marks (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _ninefold; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._ninefold (
    storage_version integer NOT NULL
);


--
-- Name: _notices; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._notices (
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    message text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C",
    entity text COLLATE pg_catalog."C",
    record_id text COLLATE pg_catalog."C",
    read_at text COLLATE pg_catalog."C"
);


--
-- Name: _outbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._outbox (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    link text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    attempts bigint NOT NULL,
    created_at text NOT NULL COLLATE pg_catalog."C",
    next_at text COLLATE pg_catalog."C",
    result text COLLATE pg_catalog."C"
);


--
-- Name: _passwords; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._passwords (
    user_id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _replies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._replies (
    key text NOT NULL COLLATE pg_catalog."C",
    request text NOT NULL COLLATE pg_catalog."C",
    reply text NOT NULL COLLATE pg_catalog."C",
    at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _second_factors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._second_factors (
    user_id text NOT NULL COLLATE pg_catalog."C",
    secret text NOT NULL COLLATE pg_catalog."C",
    confirmed_at text COLLATE pg_catalog."C",
    last_step bigint NOT NULL,
    recovery_hashes text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _secrets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._secrets (
    hash text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    expires_at text COLLATE pg_catalog."C",
    address text COLLATE pg_catalog."C"
);


--
-- Name: _sequences; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._sequences (
    entity text NOT NULL COLLATE pg_catalog."C",
    field text NOT NULL COLLATE pg_catalog."C",
    series text NOT NULL COLLATE pg_catalog."C",
    last bigint NOT NULL
);


--
-- Name: _timer_runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._timer_runs (
    id text NOT NULL COLLATE pg_catalog."C",
    timer text NOT NULL COLLATE pg_catalog."C",
    started_at text NOT NULL COLLATE pg_catalog."C",
    finished_at text COLLATE pg_catalog."C",
    done bigint NOT NULL,
    refused bigint NOT NULL,
    refusals text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _uploads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._uploads (
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    used_at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: _views; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._views (
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    entity text NOT NULL COLLATE pg_catalog."C",
    screen text COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    shared bigint NOT NULL,
    query text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: customer; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.customer (
    id text NOT NULL COLLATE pg_catalog."C",
    code text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    version bigint,
    created_at timestamp with time zone,
    created_by text COLLATE pg_catalog."C",
    updated_at timestamp with time zone,
    updated_by text COLLATE pg_catalog."C",
    _deleted_at timestamp with time zone,
    _deleted_with text COLLATE pg_catalog."C"
);


--
-- Name: line; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.line (
    id text NOT NULL COLLATE pg_catalog."C",
    "order" text COLLATE pg_catalog."C",
    quantity bigint,
    price numeric(18,2),
    version bigint,
    created_at timestamp with time zone,
    created_by text COLLATE pg_catalog."C",
    updated_at timestamp with time zone,
    updated_by text COLLATE pg_catalog."C",
    _deleted_at timestamp with time zone,
    _deleted_with text COLLATE pg_catalog."C"
);


--
-- Name: order; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."order" (
    id text NOT NULL COLLATE pg_catalog."C",
    title text COLLATE pg_catalog."C",
    number text COLLATE pg_catalog."C",
    status text COLLATE pg_catalog."C",
    customer text COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    note text COLLATE pg_catalog."C",
    contact text COLLATE pg_catalog."C",
    rate numeric(18,4),
    urgent boolean,
    due date,
    called timestamp with time zone,
    opens time without time zone,
    size text COLLATE pg_catalog."C",
    tags jsonb,
    scan text COLLATE pg_catalog."C",
    photos jsonb,
    version bigint,
    created_at timestamp with time zone,
    created_by text COLLATE pg_catalog."C",
    updated_at timestamp with time zone,
    updated_by text COLLATE pg_catalog."C",
    _deleted_at timestamp with time zone,
    _deleted_with text COLLATE pg_catalog."C"
);


--
-- Name: user; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."user" (
    id text NOT NULL COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    email text COLLATE pg_catalog."C",
    roles jsonb,
    active boolean,
    version bigint,
    created_at timestamp with time zone,
    created_by text COLLATE pg_catalog."C",
    updated_at timestamp with time zone,
    updated_by text COLLATE pg_catalog."C",
    _deleted_at timestamp with time zone,
    _deleted_with text COLLATE pg_catalog."C"
);


--
-- Data for Name: _access_log; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._access_log VALUES ('01kap05oalap3c5taj46t8im94', '2026-12-26T11:01:02.917Z', 'user_added', NULL, '01kap05oa5ccrn166ll3o03kab', NULL, '{"person":"Admin","email":"admin@example.com","roles":["admin"]}');
INSERT INTO public._access_log VALUES ('01kap05obe3ku0lsok6i94rmkr', '2026-12-26T11:01:02.958Z', 'token_created', NULL, '01kap05oa5ccrn166ll3o03kab', NULL, '{"person":"Admin","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap05odq6p37792mosgu4ujf', '2026-12-26T11:01:03.030Z', 'user_added', NULL, '01kap05odm4a8ggr253fd18phf', NULL, '{"person":"Clerk","email":"clerk@example.com","roles":["clerk"]}');
INSERT INTO public._access_log VALUES ('01kap05oed0n27tuje0qk558li', '2026-12-26T11:01:03.053Z', 'token_created', NULL, '01kap05odm4a8ggr253fd18phf', NULL, '{"person":"Clerk","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap05oeqdr30rs1nfio44qan', '2026-12-26T11:01:03.060Z', 'user_added', NULL, '01kap05oek4e9c3ihefvu2p87u', NULL, '{"person":"Gone","email":"gone@example.com","roles":["clerk"]}');
INSERT INTO public._access_log VALUES ('01kap05of7c2vvb5vsf2psj496', '2026-12-26T11:01:03.078Z', 'token_created', NULL, '01kap05oek4e9c3ihefvu2p87u', NULL, '{"person":"Gone","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap05og68p0ndv0e3fa39e0j', '2026-12-26T11:01:03.104Z', 'deactivated', '01kap05oa5ccrn166ll3o03kab', '01kap05oek4e9c3ihefvu2p87u', NULL, '{"by":"Admin","person":"Gone"}');
INSERT INTO public._access_log VALUES ('01kap05pele8aao1j8e9dvg389', '2026-12-26T11:01:04.085Z', 'sign_in', '01kap05odm4a8ggr253fd18phf', '01kap05odm4a8ggr253fd18phf', '127.0.0.1', '{"by":"Clerk","person":"Clerk","method":"password"}');


--
-- Data for Name: _attempts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._attempts VALUES ('32bde334d60e9e5ec65ae833a7325590de6791b54923d2025baa4ab85af7f2eb', 0, '2026-12-26T11:16:04.034Z');
INSERT INTO public._attempts VALUES ('6c6bb34096904edcd672ce2fbec7ed7b19b7e40e8bda896db5c4f9f8530fadb9', 0, '2026-12-26T11:16:04.034Z');


--
-- Data for Name: _comments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._comments VALUES ('01kap05pbu3o2ph5t4f95i96vh', '01kap05on512hm4m815upqc3ib', '01kap05odm4a8ggr253fd18phf', 'Please look', '[]', '2026-12-26T11:01:03.995Z', NULL);


--
-- Data for Name: _definitions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._definitions VALUES (1, 'format: 1
app: { name: Test, timezone: Europe/Berlin }

entities:
  customer:
    key: code
    fields:
      code: { type: text, unique: true }
      name: text
  order:
    fields:
      subject: text
      number: { type: sequence, pattern: ''O-{0000}'' }
      status: { type: state, values: [open, sent] }
      customer: { type: ref, to: customer }
      owner: { type: ref, to: user, initial: me }
      note: longtext
      contact: email
      rate: { type: decimal, scale: 4 }
      urgent: boolean
      due: date
      called: datetime
      opens: time
      size: { type: choice, values: [small, large] }
      tags: { type: choice, values: [a, b], multiple: true }
      scan: file
      photos: { type: file, multiple: true }
      total: { type: decimal, formula: ''lines.sum(l, l.price * l.quantity)'' }
  line:
    fields:
      order: { type: ref, to: order, owned: true, inverse: lines }
      quantity: integer
      price: decimal
workflows:
  order:
    send:
      from: open
      to: sent
      do: [{ notify: owner, message: ''{number} was sent.'' }, { call: tell }]
    hurry: { every: ''0 0 29 2 *'', from: open, when: ''urgent == null'', do: [{ set: { urgent: true } }] }
roles:
  clerk:
    grants:
      - { entity: order, can: [read, create, update], where: owner == me, except: [rate] }
      - { entity: customer, can: [read] }
calls:
  tell: { entity: order, post: { env: RECEIVER }, body: { number: number } }
', '2026-12-26T11:01:02.861Z', NULL, '[]', '{"became":{},"retyped":[],"mapped":{}}');
INSERT INTO public._definitions VALUES (2, 'format: 1
app: { name: Test, timezone: Europe/Berlin }

entities:
  customer:
    key: code
    fields:
      code: { type: text, unique: true }
      name: text
  order:
    fields:
      title: { type: text, was: subject }
      number: { type: sequence, pattern: ''O-{0000}'' }
      status: { type: state, values: [open, sent] }
      customer: { type: ref, to: customer }
      owner: { type: ref, to: user, initial: me }
      note: longtext
      contact: email
      rate: { type: decimal, scale: 4 }
      urgent: boolean
      due: date
      called: datetime
      opens: time
      size: { type: choice, values: [small, large] }
      tags: { type: choice, values: [a, b], multiple: true }
      scan: file
      photos: { type: file, multiple: true }
      total: { type: decimal, formula: ''lines.sum(l, l.price * l.quantity)'' }
  line:
    fields:
      order: { type: ref, to: order, owned: true, inverse: lines }
      quantity: integer
      price: decimal
workflows:
  order:
    send:
      from: open
      to: sent
      do: [{ notify: owner, message: ''{number} was sent.'' }, { call: tell }]
    hurry: { every: ''0 0 29 2 *'', from: open, when: ''urgent == null'', do: [{ set: { urgent: true } }] }
roles:
  clerk:
    grants:
      - { entity: order, can: [read, create, update], where: owner == me, except: [rate] }
      - { entity: customer, can: [read] }
calls:
  tell: { entity: order, post: { env: RECEIVER }, body: { number: number } }
', '2026-12-26T11:01:03.698Z', 'admin@example.com', '[{"kind":"rename","description":"Renames the field order.subject to title"}]', '{"became":{"field order.subject":"field order.title"},"mapped":{},"retyped":[]}');


--
-- Data for Name: _feed; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._feed VALUES (733, '2026-12-26T11:01:02.935Z', '[{"kind":"change","entity":"user","id":"01kap05oa5ccrn166ll3o03kab"}]');
INSERT INTO public._feed VALUES (735, '2026-12-26T11:01:03.036Z', '[{"kind":"change","entity":"user","id":"01kap05odm4a8ggr253fd18phf"}]');
INSERT INTO public._feed VALUES (737, '2026-12-26T11:01:03.067Z', '[{"kind":"change","entity":"user","id":"01kap05oek4e9c3ihefvu2p87u"}]');
INSERT INTO public._feed VALUES (739, '2026-12-26T11:01:03.116Z', '[{"kind":"revocation","user":"01kap05oek4e9c3ihefvu2p87u"}]');
INSERT INTO public._feed VALUES (739, '2026-12-26T11:01:03.117Z', '[{"kind":"change","entity":"user","id":"01kap05oek4e9c3ihefvu2p87u"}]');
INSERT INTO public._feed VALUES (740, '2026-12-26T11:01:03.142Z', '[{"kind":"change","entity":"customer","id":"01kap05ogt3r2chao5c66v7l5v"}]');
INSERT INTO public._feed VALUES (742, '2026-12-26T11:01:03.244Z', '[{"kind":"change","entity":"customer","id":"01kap05ok7drg01q96q45phvrg"},{"kind":"change","entity":"customer","id":"01kap05ok7drg0jk0hq4b5u15t"}]');
INSERT INTO public._feed VALUES (746, '2026-12-26T11:01:03.370Z', '[{"kind":"change","entity":"order","id":"01kap05on512hm4m815upqc3ib"},{"kind":"change","entity":"line","id":"01kap05on512hm8l3c5utnqnlc"},{"kind":"change","entity":"line","id":"01kap05on6f6ck8go5psi20pnf"}]');
INSERT INTO public._feed VALUES (748, '2026-12-26T11:01:03.438Z', '[{"kind":"change","entity":"order","id":"01kap05on512hm4m815upqc3ib"},{"kind":"change","entity":"line","id":"01kap05on512hm8l3c5utnqnlc"},{"kind":"change","entity":"line","id":"01kap05on6f6ck8go5psi20pnf"}]');
INSERT INTO public._feed VALUES (755, '2026-12-26T11:01:03.793Z', '[{"kind":"change","entity":"order","id":"01kap05p58a9rgfp95ppefgo8f"}]');
INSERT INTO public._feed VALUES (756, '2026-12-26T11:01:03.828Z', '[{"kind":"change","entity":"order","id":"01kap05p6hasfbrjvf8qpvp815"}]');
INSERT INTO public._feed VALUES (757, '2026-12-26T11:01:03.853Z', '[{"kind":"change","entity":"order","id":"01kap05p7749ipacbrbka1ha4u"},{"kind":"change","entity":"line","id":"01kap05p7749iqac5tbkh4aot6"}]');
INSERT INTO public._feed VALUES (758, '2026-12-26T11:01:03.893Z', '[{"kind":"change","entity":"order","id":"01kap05p7749ipacbrbka1ha4u"},{"kind":"change","entity":"line","id":"01kap05p7749iqac5tbkh4aot6"}]');
INSERT INTO public._feed VALUES (759, '2026-12-26T11:01:03.922Z', '[{"kind":"notice","user":"01kap05odm4a8ggr253fd18phf"}]');
INSERT INTO public._feed VALUES (759, '2026-12-26T11:01:03.938Z', '[{"kind":"change","entity":"order","id":"01kap05on512hm4m815upqc3ib"}]');
INSERT INTO public._feed VALUES (761, '2026-12-26T11:01:03.978Z', '[{"kind":"change","entity":"order","id":"01kap05p58a9rgfp95ppefgo8f"}]');
INSERT INTO public._feed VALUES (762, '2026-12-26T11:01:03.982Z', '[{"kind":"change","entity":"order","id":"01kap05p6hasfbrjvf8qpvp815"}]');
INSERT INTO public._feed VALUES (764, '2026-12-26T11:01:03.998Z', '[{"kind":"comment","entity":"order","id":"01kap05on512hm4m815upqc3ib"}]');


--
-- Data for Name: _file_uses; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._file_uses VALUES ('01kap05oko3tbelquep8ftk22h', 'order', 'scan', '01kap05on512hm4m815upqc3ib');
INSERT INTO public._file_uses VALUES ('01kap05oli9fjtgtg878s7f6l6', 'order', 'photos', '01kap05on512hm4m815upqc3ib');
INSERT INTO public._file_uses VALUES ('01kap05om49g4ddiauo7q56mvs', 'order', 'photos', '01kap05on512hm4m815upqc3ib');
INSERT INTO public._file_uses VALUES ('01kap05op2eelg8hlqqedua3i9', 'order', 'scan', '01kap05on512hm4m815upqc3ib');


--
-- Data for Name: _files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._files VALUES ('01kap05oko3tbelquep8ftk22h', 'old.txt', 18, 'text/plain', '01kap05oa5ccrn166ll3o03kab', '2026-12-26T11:01:03.256Z');
INSERT INTO public._files VALUES ('01kap05oli9fjtgtg878s7f6l6', 'one.png', 18, 'image/png', '01kap05oa5ccrn166ll3o03kab', '2026-12-26T11:01:03.282Z');
INSERT INTO public._files VALUES ('01kap05om49g4ddiauo7q56mvs', 'two.png', 18, 'image/png', '01kap05oa5ccrn166ll3o03kab', '2026-12-26T11:01:03.300Z');
INSERT INTO public._files VALUES ('01kap05op2eelg8hlqqedua3i9', 'new.txt', 18, 'text/plain', '01kap05oa5ccrn166ll3o03kab', '2026-12-26T11:01:03.393Z');


--
-- Data for Name: _history; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._history VALUES ('01kap05oa5ccrn166ll3o03kab', 1, 'user', '2026-12-26T11:01:02.917Z', NULL, 'create', NULL, '{"name":[null,"Admin"],"email":[null,"admin@example.com"],"roles":[[],["admin"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05odm4a8ggr253fd18phf', 1, 'user', '2026-12-26T11:01:03.030Z', NULL, 'create', NULL, '{"name":[null,"Clerk"],"email":[null,"clerk@example.com"],"roles":[[],["clerk"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05oek4e9c3ihefvu2p87u', 1, 'user', '2026-12-26T11:01:03.060Z', NULL, 'create', NULL, '{"name":[null,"Gone"],"email":[null,"gone@example.com"],"roles":[[],["clerk"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05oek4e9c3ihefvu2p87u', 2, 'user', '2026-12-26T11:01:03.104Z', '01kap05oa5ccrn166ll3o03kab', 'update', NULL, '{"active":[true,false]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05ogt3r2chao5c66v7l5v', 1, 'customer', '2026-12-26T11:01:03.132Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"code":[null,"C0"],"name":[null,"Müller & Söhne"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05ok7drg01q96q45phvrg', 1, 'customer', '2026-12-26T11:01:03.238Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"code":[null,"C1"],"name":[null,"Harbour Works"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05ok7drg0jk0hq4b5u15t', 1, 'customer', '2026-12-26T11:01:03.238Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"code":[null,"C2"],"name":[null,"東京商事"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05on512hm4m815upqc3ib', 1, 'order', '2026-12-26T11:01:03.333Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"subject":[null,"Harbour crane"],"number":[null,"O-0001"],"status":[null,"open"],"customer":[null,"01kap05ogt3r2chao5c66v7l5v"],"owner":[null,"01kap05odm4a8ggr253fd18phf"],"note":[null,"Line\nbreak   \"😀\" \\ ''"],"contact":[null,"desk@example.com"],"rate":[null,"-99999999999999.9999"],"urgent":[null,false],"due":[null,"0001-01-01"],"called":[null,"2026-03-01T08:30:00.123Z"],"opens":[null,"23:59:00"],"size":[null,"large"],"tags":[[],["a","b"]],"scan":[null,"01kap05oko3tbelquep8ftk22h"],"photos":[[],["01kap05oli9fjtgtg878s7f6l6","01kap05om49g4ddiauo7q56mvs"]]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05on512hm8l3c5utnqnlc', 1, 'line', '2026-12-26T11:01:03.333Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"order":[null,"01kap05on512hm4m815upqc3ib"],"quantity":[null,2],"price":[null,"10.05"]}', '01kap05on512hm4m815upqc3ib', 1, 1);
INSERT INTO public._history VALUES ('01kap05on6f6ck8go5psi20pnf', 1, 'line', '2026-12-26T11:01:03.333Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"order":[null,"01kap05on512hm4m815upqc3ib"],"quantity":[null,0],"price":[null,"0.00"]}', '01kap05on512hm4m815upqc3ib', 1, 1);
INSERT INTO public._history VALUES ('01kap05on512hm4m815upqc3ib', 2, 'order', '2026-12-26T11:01:03.414Z', '01kap05oa5ccrn166ll3o03kab', 'update', NULL, '{"subject":["Harbour crane","Harbour cranes"],"scan":["01kap05oko3tbelquep8ftk22h","01kap05op2eelg8hlqqedua3i9"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap05on512hm8l3c5utnqnlc', 2, 'line', '2026-12-26T11:01:03.414Z', '01kap05oa5ccrn166ll3o03kab', 'update', NULL, '{"quantity":[2,3]}', '01kap05on512hm4m815upqc3ib', 2, 1);
INSERT INTO public._history VALUES ('01kap05on6f6ck8go5psi20pnf', 2, 'line', '2026-12-26T11:01:03.414Z', '01kap05oa5ccrn166ll3o03kab', 'delete', NULL, '{}', '01kap05on512hm4m815upqc3ib', 2, 1);
INSERT INTO public._history VALUES ('01kap05p58a9rgfp95ppefgo8f', 1, 'order', '2026-12-26T11:01:03.784Z', '01kap05odm4a8ggr253fd18phf', 'create', NULL, '{"title":[null,"Rope"],"number":[null,"O-0002"],"status":[null,"open"],"owner":[null,"01kap05odm4a8ggr253fd18phf"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap05p6hasfbrjvf8qpvp815', 1, 'order', '2026-12-26T11:01:03.825Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"title":[null,"Hidden from the clerk"],"number":[null,"O-0003"],"status":[null,"open"],"owner":[null,"01kap05oa5ccrn166ll3o03kab"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap05p7749ipacbrbka1ha4u', 1, 'order', '2026-12-26T11:01:03.842Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"title":[null,"Mistake"],"number":[null,"O-0004"],"status":[null,"open"],"owner":[null,"01kap05oa5ccrn166ll3o03kab"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap05p7749iqac5tbkh4aot6', 1, 'line', '2026-12-26T11:01:03.842Z', '01kap05oa5ccrn166ll3o03kab', 'create', NULL, '{"order":[null,"01kap05p7749ipacbrbka1ha4u"],"quantity":[null,1],"price":[null,"1.00"]}', '01kap05p7749ipacbrbka1ha4u', 1, 2);
INSERT INTO public._history VALUES ('01kap05p7749ipacbrbka1ha4u', 2, 'order', '2026-12-26T11:01:03.877Z', '01kap05oa5ccrn166ll3o03kab', 'delete', NULL, '{}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap05p7749iqac5tbkh4aot6', 2, 'line', '2026-12-26T11:01:03.877Z', '01kap05oa5ccrn166ll3o03kab', 'delete', NULL, '{}', '01kap05p7749ipacbrbka1ha4u', 2, 2);
INSERT INTO public._history VALUES ('01kap05on512hm4m815upqc3ib', 3, 'order', '2026-12-26T11:01:03.909Z', '01kap05oa5ccrn166ll3o03kab', 'action', 'send', '{"status":["open","sent"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap05p58a9rgfp95ppefgo8f', 2, 'order', '2026-12-26T11:01:03.961Z', NULL, 'action', 'hurry', '{"urgent":[null,true]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap05p6hasfbrjvf8qpvp815', 2, 'order', '2026-12-26T11:01:03.979Z', NULL, 'action', 'hurry', '{"urgent":[null,true]}', NULL, NULL, 2);


--
-- Data for Name: _identities; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: _marks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._marks VALUES ('tick of order.hurry', '2026-12-26T11:01:02.908Z');
INSERT INTO public._marks VALUES ('webhook secret', 'whsec_/v259pWj1ll/WOxrN6H4OLbU2VGnjiEt7r0ff0lJFz4=');


--
-- Data for Name: _ninefold; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._ninefold VALUES (1);


--
-- Data for Name: _notices; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._notices VALUES ('01kap05p9i4cku8kafr64e3m73', '01kap05odm4a8ggr253fd18phf', 'O-0001 was sent.', '2026-12-26T11:01:03.909Z', 'order', '01kap05on512hm4m815upqc3ib', NULL);


--
-- Data for Name: _outbox; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._outbox VALUES ('01kap05pa09cu3hq3vp6hov08p', 'webhook', 'tell', '{"number":"O-0001"}', NULL, 'pending', 2, '2026-12-26T11:01:03.909Z', '2026-12-26T11:01:10.406Z', 'RECEIVER is not set to an http or https address.');


--
-- Data for Name: _passwords; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._passwords VALUES ('01kap05odm4a8ggr253fd18phf', '$argon2id$v=19$m=19456,t=2,p=1$4qpa8OXzAwQ0p2wOql6bwg$zK2qmn5h9FicWNnzEiX6H9vvbFf+gmCRyoKxZ2fkXhg');


--
-- Data for Name: _replies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._replies VALUES ('905fe5279e29a319660c2c072654e3053ef7c2100af4ffe85544c6f7d624a354', 'c0cec00afc6f68b67388d1e63809fcd89d3c643f5c4b5bce1129f8af901922e7', '[{"status":201,"body":{"id":"01kap05ogt3r2chao5c66v7l5v","code":"C0","name":"Müller & Söhne","version":1,"created_at":"2026-12-26T11:01:03.132Z","created_by":"01kap05oa5ccrn166ll3o03kab","updated_at":"2026-12-26T11:01:03.132Z","updated_by":"01kap05oa5ccrn166ll3o03kab"}}]', '2026-12-26T11:01:03.132Z');


--
-- Data for Name: _second_factors; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: _secrets; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._secrets VALUES ('f29fc61e89626e9e354eed0df45033e9c7ad8cb48253151da89c8dc3b595d7ff', '01kap05obd6om4e8jku2vuvjd8', 'token', '01kap05oa5ccrn166ll3o03kab', 'test', '2026-12-26T11:01:02.952Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('3b17ece668a81337387bd053796a1892c946a60e1c8a10fab344acb16725cb8d', '01kap05oebf162r0nqq7gjv0a5', 'token', '01kap05odm4a8ggr253fd18phf', 'test', '2026-12-26T11:01:03.051Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('ff699a1e94b3c8b201d0e9274795bdaadf791d1d546e9a87497edcc11ffa4f7b', '01kap05of6egruubudjj19nfqk', 'token', '01kap05oek4e9c3ihefvu2p87u', 'test', '2026-12-26T11:01:03.076Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('e8746d2675946bea6f0b4fc95168e47fe6ef2eed3e034bd1e4db5067cb9935a9', '01kap05pema8r26dk22hueqgn7', 'sign_in', '01kap05odm4a8ggr253fd18phf', 'node', '2026-12-26T11:01:04.086Z', '2027-01-25T11:01:04.086Z', '127.0.0.1');


--
-- Data for Name: _sequences; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._sequences VALUES ('order', 'number', 'O-{0000}', 4);


--
-- Data for Name: _timer_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._timer_runs VALUES ('01kap05pai2if1dl9ajp5seg36', 'order.hurry', '2026-12-26T11:01:03.954Z', '2026-12-26T11:01:03.988Z', 2, 0, '[]');


--
-- Data for Name: _uploads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._uploads VALUES ('01kap05ohu5gheb7mvk8qd3icm', '01kap05oa5ccrn166ll3o03kab', 'rows.csv', 43, '2026-12-26T11:01:03.173Z');


--
-- Data for Name: _views; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._views VALUES ('01kap05pcifs4n8jbmabfgnjmi', '01kap05oa5ccrn166ll3o03kab', 'order', NULL, 'Shared: true', 1, 'sort=-due');
INSERT INTO public._views VALUES ('01kap05pcpfqcvgmupf7t2ppdk', '01kap05oa5ccrn166ll3o03kab', 'order', NULL, 'Shared: false', 0, 'sort=-due');


--
-- Data for Name: customer; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.customer VALUES ('01kap05ogt3r2chao5c66v7l5v', 'C0', 'Müller & Söhne', 1, '2026-12-26 11:01:03.132+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.132+00', '01kap05oa5ccrn166ll3o03kab', NULL, NULL);
INSERT INTO public.customer VALUES ('01kap05ok7drg01q96q45phvrg', 'C1', 'Harbour Works', 1, '2026-12-26 11:01:03.238+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.238+00', '01kap05oa5ccrn166ll3o03kab', NULL, NULL);
INSERT INTO public.customer VALUES ('01kap05ok7drg0jk0hq4b5u15t', 'C2', '東京商事', 1, '2026-12-26 11:01:03.238+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.238+00', '01kap05oa5ccrn166ll3o03kab', NULL, NULL);


--
-- Data for Name: line; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.line VALUES ('01kap05on512hm8l3c5utnqnlc', '01kap05on512hm4m815upqc3ib', 3, 10.05, 2, '2026-12-26 11:01:03.333+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.414+00', '01kap05oa5ccrn166ll3o03kab', NULL, NULL);
INSERT INTO public.line VALUES ('01kap05p7749iqac5tbkh4aot6', '01kap05p7749ipacbrbka1ha4u', 1, 1.00, 2, '2026-12-26 11:01:03.842+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.877+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.877+00', '01kap05p7749ipacbrbka1ha4u');
INSERT INTO public.line VALUES ('01kap05on6f6ck8go5psi20pnf', '01kap05on512hm4m815upqc3ib', 0, 0.00, 2, '2026-12-26 11:01:03.333+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.414+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.414+00', '01kap05on6f6ck8go5psi20pnf');


--
-- Data for Name: order; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."order" VALUES ('01kap05p7749ipacbrbka1ha4u', 'Mistake', 'O-0004', 'open', NULL, '01kap05oa5ccrn166ll3o03kab', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:01:03.842+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.877+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.877+00', '01kap05p7749ipacbrbka1ha4u');
INSERT INTO public."order" VALUES ('01kap05on512hm4m815upqc3ib', 'Harbour cranes', 'O-0001', 'sent', '01kap05ogt3r2chao5c66v7l5v', '01kap05odm4a8ggr253fd18phf', 'Line
break   "😀" \ ''', 'desk@example.com', -99999999999999.9999, false, '0001-01-01', '2026-03-01 08:30:00.123+00', '23:59:00', 'large', '["a", "b"]', '01kap05op2eelg8hlqqedua3i9', '["01kap05oli9fjtgtg878s7f6l6", "01kap05om49g4ddiauo7q56mvs"]', 3, '2026-12-26 11:01:03.333+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.909+00', '01kap05oa5ccrn166ll3o03kab', NULL, NULL);
INSERT INTO public."order" VALUES ('01kap05p58a9rgfp95ppefgo8f', 'Rope', 'O-0002', 'open', NULL, '01kap05odm4a8ggr253fd18phf', NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:01:03.784+00', '01kap05odm4a8ggr253fd18phf', '2026-12-26 11:01:03.961+00', NULL, NULL, NULL);
INSERT INTO public."order" VALUES ('01kap05p6hasfbrjvf8qpvp815', 'Hidden from the clerk', 'O-0003', 'open', NULL, '01kap05oa5ccrn166ll3o03kab', NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:01:03.825+00', '01kap05oa5ccrn166ll3o03kab', '2026-12-26 11:01:03.979+00', NULL, NULL, NULL);


--
-- Data for Name: user; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."user" VALUES ('01kap05oa5ccrn166ll3o03kab', 'Admin', 'admin@example.com', '["admin"]', true, 1, '2026-12-26 11:01:02.917+00', NULL, '2026-12-26 11:01:02.917+00', NULL, NULL, NULL);
INSERT INTO public."user" VALUES ('01kap05odm4a8ggr253fd18phf', 'Clerk', 'clerk@example.com', '["clerk"]', true, 1, '2026-12-26 11:01:03.03+00', NULL, '2026-12-26 11:01:03.03+00', NULL, NULL, NULL);
INSERT INTO public."user" VALUES ('01kap05oek4e9c3ihefvu2p87u', 'Gone', 'gone@example.com', '["clerk"]', false, 2, '2026-12-26 11:01:03.06+00', NULL, '2026-12-26 11:01:03.104+00', '01kap05oa5ccrn166ll3o03kab', NULL, NULL);


--
-- Name: _access_log _access_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._access_log
    ADD CONSTRAINT _access_log_pkey PRIMARY KEY (id);


--
-- Name: _attempts _attempts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._attempts
    ADD CONSTRAINT _attempts_pkey PRIMARY KEY (subject);


--
-- Name: _comments _comments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._comments
    ADD CONSTRAINT _comments_pkey PRIMARY KEY (id);


--
-- Name: _definitions _definitions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._definitions
    ADD CONSTRAINT _definitions_pkey PRIMARY KEY (revision);


--
-- Name: _file_uses _file_uses_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._file_uses
    ADD CONSTRAINT _file_uses_pkey PRIMARY KEY (file_id, entity, field, record_id);


--
-- Name: _files _files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._files
    ADD CONSTRAINT _files_pkey PRIMARY KEY (id);


--
-- Name: _history _history_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._history
    ADD CONSTRAINT _history_pkey PRIMARY KEY (record_id, version);


--
-- Name: _identities _identities_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._identities
    ADD CONSTRAINT _identities_pkey PRIMARY KEY (issuer, subject);


--
-- Name: customer _key_customer; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.customer
    ADD CONSTRAINT _key_customer PRIMARY KEY (id);


--
-- Name: line _key_line; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.line
    ADD CONSTRAINT _key_line PRIMARY KEY (id);


--
-- Name: order _key_order; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."order"
    ADD CONSTRAINT _key_order PRIMARY KEY (id);


--
-- Name: user _key_user; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."user"
    ADD CONSTRAINT _key_user PRIMARY KEY (id);


--
-- Name: _marks _marks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._marks
    ADD CONSTRAINT _marks_pkey PRIMARY KEY (name);


--
-- Name: _notices _notices_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._notices
    ADD CONSTRAINT _notices_pkey PRIMARY KEY (id);


--
-- Name: _outbox _outbox_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._outbox
    ADD CONSTRAINT _outbox_pkey PRIMARY KEY (id);


--
-- Name: _passwords _passwords_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._passwords
    ADD CONSTRAINT _passwords_pkey PRIMARY KEY (user_id);


--
-- Name: _replies _replies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._replies
    ADD CONSTRAINT _replies_pkey PRIMARY KEY (key);


--
-- Name: _second_factors _second_factors_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._second_factors
    ADD CONSTRAINT _second_factors_pkey PRIMARY KEY (user_id);


--
-- Name: _secrets _secrets_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._secrets
    ADD CONSTRAINT _secrets_pkey PRIMARY KEY (hash);


--
-- Name: _sequences _sequences_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._sequences
    ADD CONSTRAINT _sequences_pkey PRIMARY KEY (entity, field, series);


--
-- Name: _timer_runs _timer_runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._timer_runs
    ADD CONSTRAINT _timer_runs_pkey PRIMARY KEY (id);


--
-- Name: _uploads _uploads_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._uploads
    ADD CONSTRAINT _uploads_pkey PRIMARY KEY (id);


--
-- Name: _views _views_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._views
    ADD CONSTRAINT _views_pkey PRIMARY KEY (id);


--
-- Name: _access_log_by_kind; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _access_log_by_kind ON public._access_log USING btree (kind, at);


--
-- Name: _access_log_by_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _access_log_by_subject ON public._access_log USING btree (subject_id, id);


--
-- Name: _comments_by_record; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _comments_by_record ON public._comments USING btree (record_id, id);


--
-- Name: _feed_in_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _feed_in_order ON public._feed USING btree ("position");


--
-- Name: _history_by_parent; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _history_by_parent ON public._history USING btree (parent_id, parent_version) WHERE (parent_id IS NOT NULL);


--
-- Name: _identities_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _identities_by_user ON public._identities USING btree (user_id);


--
-- Name: _ix_customer_4f76138028; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_customer_4f76138028 ON public.customer USING hash (code) WHERE (_deleted_at IS NULL);


--
-- Name: _ix_customer_640f5cf7f1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_customer_640f5cf7f1 ON public.customer USING btree (_deleted_with) WHERE (_deleted_with IS NOT NULL);


--
-- Name: _ix_customer_8b8db7448s; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_customer_8b8db7448s ON public.customer USING gin (lower((((COALESCE(code, ''::text) || ' '::text) || COALESCE(name, ''::text)) COLLATE "und-x-icu")) public.gin_trgm_ops) WITH (gin_pending_list_limit='512');


--
-- Name: _ix_line_1a7b308d8s; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_line_1a7b308d8s ON public.line USING gin (lower((COALESCE((quantity)::text, ''::text) COLLATE "und-x-icu")) public.gin_trgm_ops) WITH (gin_pending_list_limit='512');


--
-- Name: _ix_line_640f5cf7f1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_line_640f5cf7f1 ON public.line USING btree (_deleted_with) WHERE (_deleted_with IS NOT NULL);


--
-- Name: _ix_line_eab5abd854; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_line_eab5abd854 ON public.line USING btree ("order", id) WHERE (_deleted_at IS NULL);


--
-- Name: _ix_order_1501378c85; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_order_1501378c85 ON public."order" USING btree (owner, id) WHERE (_deleted_at IS NULL);


--
-- Name: _ix_order_4fd1e57d5s; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_order_4fd1e57d5s ON public."order" USING gin (lower((((((((COALESCE(title, ''::text) || ' '::text) || COALESCE(number, ''::text)) || ' '::text) || COALESCE(note, ''::text)) || ' '::text) || COALESCE(contact, ''::text)) COLLATE "und-x-icu")) public.gin_trgm_ops) WITH (gin_pending_list_limit='512');


--
-- Name: _ix_order_57020db85d; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_order_57020db85d ON public."order" USING btree (customer, id) WHERE (_deleted_at IS NULL);


--
-- Name: _ix_order_640f5cf7f1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_order_640f5cf7f1 ON public."order" USING btree (_deleted_with) WHERE (_deleted_with IS NOT NULL);


--
-- Name: _ix_order_915f5c9693; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_order_915f5c9693 ON public."order" USING hash (number) WHERE (_deleted_at IS NULL);


--
-- Name: _ix_user_54a3838cfa; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_user_54a3838cfa ON public."user" USING btree (email, id) WHERE (_deleted_at IS NULL);


--
-- Name: _ix_user_640f5cf7f1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_user_640f5cf7f1 ON public."user" USING btree (_deleted_with) WHERE (_deleted_with IS NOT NULL);


--
-- Name: _ix_user_e59f9deeds; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _ix_user_e59f9deeds ON public."user" USING gin (lower((((COALESCE(name, ''::text) || ' '::text) || COALESCE(email, ''::text)) COLLATE "und-x-icu")) public.gin_trgm_ops) WITH (gin_pending_list_limit='512');


--
-- Name: _notices_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _notices_by_user ON public._notices USING btree (user_id, id);


--
-- Name: _outbox_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _outbox_due ON public._outbox USING btree (next_at, id) WHERE (next_at IS NOT NULL);


--
-- Name: _secrets_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX _secrets_by_user ON public._secrets USING btree (user_id);


--
-- Name: line line_order_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.line
    ADD CONSTRAINT line_order_fkey FOREIGN KEY ("order") REFERENCES public."order"(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: order order_customer_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."order"
    ADD CONSTRAINT order_customer_fkey FOREIGN KEY (customer) REFERENCES public.customer(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: order order_owner_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."order"
    ADD CONSTRAINT order_owner_fkey FOREIGN KEY (owner) REFERENCES public."user"(id) DEFERRABLE INITIALLY DEFERRED;


--
-- PostgreSQL database dump complete
--


