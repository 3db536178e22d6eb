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

INSERT INTO public._access_log VALUES ('01kap1eg83fa1dl8roevlev2m8', '2026-12-26T11:23:18.138Z', 'user_added', NULL, '01kap1eg7q09r3t5rmqu0j6fp6', NULL, '{"person":"Admin","email":"admin@example.com","roles":["admin"]}');
INSERT INTO public._access_log VALUES ('01kap1eg8bc81h07sm69fgqhav', '2026-12-26T11:23:18.155Z', 'token_created', NULL, '01kap1eg7q09r3t5rmqu0j6fp6', NULL, '{"person":"Admin","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap1eg9odootpu9krod53uv9', '2026-12-26T11:23:18.197Z', 'user_added', NULL, '01kap1eg9lc2td46tfu2d98efm', NULL, '{"person":"Clerk","email":"clerk@example.com","roles":["clerk"]}');
INSERT INTO public._access_log VALUES ('01kap1eg9u0a4qfulup85hth85', '2026-12-26T11:23:18.206Z', 'token_created', NULL, '01kap1eg9lc2td46tfu2d98efm', NULL, '{"person":"Clerk","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap1ega31k4evvocisfhjd1e', '2026-12-26T11:23:18.208Z', 'user_added', NULL, '01kap1ega09244btqfjmitkdis', NULL, '{"person":"Gone","email":"gone@example.com","roles":["clerk"]}');
INSERT INTO public._access_log VALUES ('01kap1ega9f584vucfjp92b6fp', '2026-12-26T11:23:18.217Z', 'token_created', NULL, '01kap1ega09244btqfjmitkdis', NULL, '{"person":"Gone","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap1egau1o6aaa6gi3b2pk96', '2026-12-26T11:23:18.235Z', 'deactivated', '01kap1eg7q09r3t5rmqu0j6fp6', '01kap1ega09244btqfjmitkdis', NULL, '{"by":"Admin","person":"Gone"}');
INSERT INTO public._access_log VALUES ('01kap1egoi3kpjslc0jqvbs0pn', '2026-12-26T11:23:18.674Z', 'sign_in', '01kap1eg9lc2td46tfu2d98efm', '01kap1eg9lc2td46tfu2d98efm', '127.0.0.1', '{"by":"Clerk","person":"Clerk","method":"password"}');
INSERT INTO public._access_log VALUES ('01kap1egpb2b6hlohatrgvpn0a', '2026-12-26T11:23:18.696Z', 'user_added', NULL, '01kap1egp8f396btuhj8qqmvr5', NULL, '{"person":"Careful","email":"careful@example.com","roles":[]}');
INSERT INTO public._access_log VALUES ('01kap1egpg0tejcqfsq678uvr3', '2026-12-26T11:23:18.704Z', 'token_created', NULL, '01kap1egp8f396btuhj8qqmvr5', NULL, '{"person":"Careful","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap1egqn3pu5pkpj4ct305ov', '2026-12-26T11:23:18.743Z', 'second_factor_added', '01kap1egp8f396btuhj8qqmvr5', '01kap1egp8f396btuhj8qqmvr5', '127.0.0.1', '{"by":"Careful","person":"Careful"}');


--
-- Data for Name: _attempts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._attempts VALUES ('32bde334d60e9e5ec65ae833a7325590de6791b54923d2025baa4ab85af7f2eb', 0, '2026-12-26T11:38:18.649Z');
INSERT INTO public._attempts VALUES ('835251764be787463fbe5e5122ffaeebe6ed0f8085e240a3dc5ec61b39b728ba', 0, '2026-12-26T11:38:18.708Z');
INSERT INTO public._attempts VALUES ('6c6bb34096904edcd672ce2fbec7ed7b19b7e40e8bda896db5c4f9f8530fadb9', 0, '2026-12-26T11:38:18.649Z');


--
-- Data for Name: _comments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._comments VALUES ('01kap1egn44cfokbm1cmk8jvgb', '01kap1egdl75nh9dqi4ce8qrm5', '01kap1eg9lc2td46tfu2d98efm', 'Please look', '[]', '2026-12-26T11:23:18.627Z', NULL);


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
', '2026-12-26T11:23:18.089Z', NULL, '[]', '{"became":{},"retyped":[],"mapped":{}}');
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
', '2026-12-26T11:23:18.517Z', 'admin@example.com', '[{"kind":"rename","description":"Renames the field order.subject to title"}]', '{"became":{"field order.subject":"field order.title"},"mapped":{},"retyped":[]}');


--
-- Data for Name: _feed; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._feed VALUES (733, '2026-12-26T11:23:18.149Z', '[{"kind":"change","entity":"user","id":"01kap1eg7q09r3t5rmqu0j6fp6"}]');
INSERT INTO public._feed VALUES (735, '2026-12-26T11:23:18.201Z', '[{"kind":"change","entity":"user","id":"01kap1eg9lc2td46tfu2d98efm"}]');
INSERT INTO public._feed VALUES (737, '2026-12-26T11:23:18.211Z', '[{"kind":"change","entity":"user","id":"01kap1ega09244btqfjmitkdis"}]');
INSERT INTO public._feed VALUES (739, '2026-12-26T11:23:18.240Z', '[{"kind":"revocation","user":"01kap1ega09244btqfjmitkdis"}]');
INSERT INTO public._feed VALUES (739, '2026-12-26T11:23:18.240Z', '[{"kind":"change","entity":"user","id":"01kap1ega09244btqfjmitkdis"}]');
INSERT INTO public._feed VALUES (740, '2026-12-26T11:23:18.252Z', '[{"kind":"change","entity":"customer","id":"01kap1egb82g4b37dnrabrv7h0"}]');
INSERT INTO public._feed VALUES (742, '2026-12-26T11:23:18.283Z', '[{"kind":"change","entity":"customer","id":"01kap1egc7c7q6t0em3s8mq1go"},{"kind":"change","entity":"customer","id":"01kap1egc7c7q6uo603scps9pr"}]');
INSERT INTO public._feed VALUES (746, '2026-12-26T11:23:18.344Z', '[{"kind":"change","entity":"order","id":"01kap1egdl75nh9dqi4ce8qrm5"},{"kind":"change","entity":"line","id":"01kap1egdl75ni61so4ckqrs8d"},{"kind":"change","entity":"line","id":"01kap1egdl75ni8kss4cm0ub5c"}]');
INSERT INTO public._feed VALUES (748, '2026-12-26T11:23:18.387Z', '[{"kind":"change","entity":"order","id":"01kap1egdl75nh9dqi4ce8qrm5"},{"kind":"change","entity":"line","id":"01kap1egdl75ni61so4ckqrs8d"},{"kind":"change","entity":"line","id":"01kap1egdl75ni8kss4cm0ub5c"}]');
INSERT INTO public._feed VALUES (755, '2026-12-26T11:23:18.546Z', '[{"kind":"change","entity":"order","id":"01kap1egke37ba87u3r8acemgj"}]');
INSERT INTO public._feed VALUES (756, '2026-12-26T11:23:18.557Z', '[{"kind":"change","entity":"order","id":"01kap1egkqd2mgf7lluov2deh0"}]');
INSERT INTO public._feed VALUES (757, '2026-12-26T11:23:18.572Z', '[{"kind":"change","entity":"order","id":"01kap1egl32enq1ha8d02fnnkl"},{"kind":"change","entity":"line","id":"01kap1egl32enq52efd074mrmr"}]');
INSERT INTO public._feed VALUES (758, '2026-12-26T11:23:18.583Z', '[{"kind":"change","entity":"order","id":"01kap1egl32enq1ha8d02fnnkl"},{"kind":"change","entity":"line","id":"01kap1egl32enq52efd074mrmr"}]');
INSERT INTO public._feed VALUES (759, '2026-12-26T11:23:18.596Z', '[{"kind":"notice","user":"01kap1eg9lc2td46tfu2d98efm"}]');
INSERT INTO public._feed VALUES (759, '2026-12-26T11:23:18.600Z', '[{"kind":"change","entity":"order","id":"01kap1egdl75nh9dqi4ce8qrm5"}]');
INSERT INTO public._feed VALUES (761, '2026-12-26T11:23:18.615Z', '[{"kind":"change","entity":"order","id":"01kap1egke37ba87u3r8acemgj"}]');
INSERT INTO public._feed VALUES (762, '2026-12-26T11:23:18.621Z', '[{"kind":"change","entity":"order","id":"01kap1egkqd2mgf7lluov2deh0"}]');
INSERT INTO public._feed VALUES (764, '2026-12-26T11:23:18.629Z', '[{"kind":"comment","entity":"order","id":"01kap1egdl75nh9dqi4ce8qrm5"}]');
INSERT INTO public._feed VALUES (769, '2026-12-26T11:23:18.700Z', '[{"kind":"change","entity":"user","id":"01kap1egp8f396btuhj8qqmvr5"}]');
INSERT INTO public._feed VALUES (774, '2026-12-26T11:23:18.743Z', '[{"kind":"revocation","user":"01kap1egp8f396btuhj8qqmvr5"}]');


--
-- Data for Name: _file_uses; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._file_uses VALUES ('01kap1egch1jadiei6el1josp0', 'order', 'scan', '01kap1egdl75nh9dqi4ce8qrm5');
INSERT INTO public._file_uses VALUES ('01kap1egctav62tli0agkg9udo', 'order', 'photos', '01kap1egdl75nh9dqi4ce8qrm5');
INSERT INTO public._file_uses VALUES ('01kap1egd9b1ij3q2kmbshmj6u', 'order', 'photos', '01kap1egdl75nh9dqi4ce8qrm5');
INSERT INTO public._file_uses VALUES ('01kap1egep5j9atn3vs1bqnhch', 'order', 'scan', '01kap1egdl75nh9dqi4ce8qrm5');


--
-- Data for Name: _files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._files VALUES ('01kap1egch1jadiei6el1josp0', 'old.txt', 18, 'text/plain', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26T11:23:18.289Z');
INSERT INTO public._files VALUES ('01kap1egctav62tli0agkg9udo', 'one.png', 18, 'image/png', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26T11:23:18.300Z');
INSERT INTO public._files VALUES ('01kap1egd9b1ij3q2kmbshmj6u', 'two.png', 18, 'image/png', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26T11:23:18.313Z');
INSERT INTO public._files VALUES ('01kap1egep5j9atn3vs1bqnhch', 'new.txt', 18, 'text/plain', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26T11:23:18.360Z');


--
-- Data for Name: _history; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._history VALUES ('01kap1eg7q09r3t5rmqu0j6fp6', 1, 'user', '2026-12-26T11:23:18.138Z', NULL, 'create', NULL, '{"name":[null,"Admin"],"email":[null,"admin@example.com"],"roles":[[],["admin"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1eg9lc2td46tfu2d98efm', 1, 'user', '2026-12-26T11:23:18.197Z', NULL, 'create', NULL, '{"name":[null,"Clerk"],"email":[null,"clerk@example.com"],"roles":[[],["clerk"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1ega09244btqfjmitkdis', 1, 'user', '2026-12-26T11:23:18.208Z', NULL, 'create', NULL, '{"name":[null,"Gone"],"email":[null,"gone@example.com"],"roles":[[],["clerk"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1ega09244btqfjmitkdis', 2, 'user', '2026-12-26T11:23:18.235Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'update', NULL, '{"active":[true,false]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1egb82g4b37dnrabrv7h0', 1, 'customer', '2026-12-26T11:23:18.247Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"code":[null,"C0"],"name":[null,"Müller & Söhne"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1egc7c7q6t0em3s8mq1go', 1, 'customer', '2026-12-26T11:23:18.278Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"code":[null,"C1"],"name":[null,"Harbour Works"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1egc7c7q6uo603scps9pr', 1, 'customer', '2026-12-26T11:23:18.278Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"code":[null,"C2"],"name":[null,"東京商事"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1egdl75nh9dqi4ce8qrm5', 1, 'order', '2026-12-26T11:23:18.325Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"subject":[null,"Harbour crane"],"number":[null,"O-0001"],"status":[null,"open"],"customer":[null,"01kap1egb82g4b37dnrabrv7h0"],"owner":[null,"01kap1eg9lc2td46tfu2d98efm"],"note":[null,"Line\nbreak   \"😀\" \\ ''"],"contact":[null,"desk@example.com"],"rate":[null,"-99999999999999.9999"],"urgent":[null,false],"due":[null,"0001-01-01"],"called":[null,"2026-03-01T08:30:00.123Z"],"opens":[null,"23:59:00"],"size":[null,"large"],"tags":[[],["a","b"]],"scan":[null,"01kap1egch1jadiei6el1josp0"],"photos":[[],["01kap1egctav62tli0agkg9udo","01kap1egd9b1ij3q2kmbshmj6u"]]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1egdl75ni61so4ckqrs8d', 1, 'line', '2026-12-26T11:23:18.325Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"order":[null,"01kap1egdl75nh9dqi4ce8qrm5"],"quantity":[null,2],"price":[null,"10.05"]}', '01kap1egdl75nh9dqi4ce8qrm5', 1, 1);
INSERT INTO public._history VALUES ('01kap1egdl75ni8kss4cm0ub5c', 1, 'line', '2026-12-26T11:23:18.325Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"order":[null,"01kap1egdl75nh9dqi4ce8qrm5"],"quantity":[null,0],"price":[null,"0.00"]}', '01kap1egdl75nh9dqi4ce8qrm5', 1, 1);
INSERT INTO public._history VALUES ('01kap1egdl75nh9dqi4ce8qrm5', 2, 'order', '2026-12-26T11:23:18.371Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'update', NULL, '{"subject":["Harbour crane","Harbour cranes"],"scan":["01kap1egch1jadiei6el1josp0","01kap1egep5j9atn3vs1bqnhch"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1egdl75ni61so4ckqrs8d', 2, 'line', '2026-12-26T11:23:18.371Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'update', NULL, '{"quantity":[2,3]}', '01kap1egdl75nh9dqi4ce8qrm5', 2, 1);
INSERT INTO public._history VALUES ('01kap1egdl75ni8kss4cm0ub5c', 2, 'line', '2026-12-26T11:23:18.371Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'delete', NULL, '{}', '01kap1egdl75nh9dqi4ce8qrm5', 2, 1);
INSERT INTO public._history VALUES ('01kap1egke37ba87u3r8acemgj', 1, 'order', '2026-12-26T11:23:18.542Z', '01kap1eg9lc2td46tfu2d98efm', 'create', NULL, '{"title":[null,"Rope"],"number":[null,"O-0002"],"status":[null,"open"],"owner":[null,"01kap1eg9lc2td46tfu2d98efm"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1egkqd2mgf7lluov2deh0', 1, 'order', '2026-12-26T11:23:18.554Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"title":[null,"Hidden from the clerk"],"number":[null,"O-0003"],"status":[null,"open"],"owner":[null,"01kap1eg7q09r3t5rmqu0j6fp6"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1egl32enq1ha8d02fnnkl', 1, 'order', '2026-12-26T11:23:18.563Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"title":[null,"Mistake"],"number":[null,"O-0004"],"status":[null,"open"],"owner":[null,"01kap1eg7q09r3t5rmqu0j6fp6"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1egl32enq52efd074mrmr', 1, 'line', '2026-12-26T11:23:18.563Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'create', NULL, '{"order":[null,"01kap1egl32enq1ha8d02fnnkl"],"quantity":[null,1],"price":[null,"1.00"]}', '01kap1egl32enq1ha8d02fnnkl', 1, 2);
INSERT INTO public._history VALUES ('01kap1egl32enq1ha8d02fnnkl', 2, 'order', '2026-12-26T11:23:18.578Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'delete', NULL, '{}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1egl32enq52efd074mrmr', 2, 'line', '2026-12-26T11:23:18.578Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'delete', NULL, '{}', '01kap1egl32enq1ha8d02fnnkl', 2, 2);
INSERT INTO public._history VALUES ('01kap1egdl75nh9dqi4ce8qrm5', 3, 'order', '2026-12-26T11:23:18.588Z', '01kap1eg7q09r3t5rmqu0j6fp6', 'action', 'send', '{"status":["open","sent"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1egke37ba87u3r8acemgj', 2, 'order', '2026-12-26T11:23:18.611Z', NULL, 'action', 'hurry', '{"urgent":[null,true]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1egkqd2mgf7lluov2deh0', 2, 'order', '2026-12-26T11:23:18.616Z', NULL, 'action', 'hurry', '{"urgent":[null,true]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1egp8f396btuhj8qqmvr5', 1, 'user', '2026-12-26T11:23:18.696Z', NULL, 'create', NULL, '{"name":[null,"Careful"],"email":[null,"careful@example.com"],"active":[null,true]}', NULL, NULL, 2);


--
-- Data for Name: _identities; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: _marks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._marks VALUES ('tick of order.hurry', '2026-12-26T11:23:18.119Z');
INSERT INTO public._marks VALUES ('webhook secret', 'whsec_uaekGFIufBS9mPtJaBaZ81No75G/Lb3ehtuo7HMJQcs=');


--
-- Data for Name: _ninefold; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._ninefold VALUES (1);


--
-- Data for Name: _notices; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._notices VALUES ('01kap1egm490hppfe9bsm5dldu', '01kap1eg9lc2td46tfu2d98efm', 'O-0001 was sent.', '2026-12-26T11:23:18.588Z', 'order', '01kap1egdl75nh9dqi4ce8qrm5', NULL);


--
-- Data for Name: _outbox; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._outbox VALUES ('01kap1egm50o24dhonq901shja', 'webhook', 'tell', '{"number":"O-0001"}', NULL, 'pending', 1, '2026-12-26T11:23:18.588Z', '2026-12-26T11:23:20.097Z', 'RECEIVER is not set to an http or https address.');


--
-- Data for Name: _passwords; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._passwords VALUES ('01kap1eg9lc2td46tfu2d98efm', '$argon2id$v=19$m=19456,t=2,p=1$0EcleLfq33/P3yx0FRexng$RN0vsENZSeTSfiI8MnUI9UhJIrWdtpUFNiS2C2lB0S8');
INSERT INTO public._passwords VALUES ('01kap1egp8f396btuhj8qqmvr5', '$argon2id$v=19$m=19456,t=2,p=1$BXU7ua6jllfTnaxEfxLggg$Clk7eECX0nStkeVRv198yKSVm+K41AbFRKVZ9wMEOUA');


--
-- Data for Name: _replies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._replies VALUES ('21ba82efe67b80622b44851d03cb4a8cb51b8648aa49dc83c9208cb7120a1f8e', 'c0cec00afc6f68b67388d1e63809fcd89d3c643f5c4b5bce1129f8af901922e7', '[{"status":201,"body":{"id":"01kap1egb82g4b37dnrabrv7h0","code":"C0","name":"Müller & Söhne","version":1,"created_at":"2026-12-26T11:23:18.247Z","created_by":"01kap1eg7q09r3t5rmqu0j6fp6","updated_at":"2026-12-26T11:23:18.247Z","updated_by":"01kap1eg7q09r3t5rmqu0j6fp6"}}]', '2026-12-26T11:23:18.247Z');


--
-- Data for Name: _second_factors; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._second_factors VALUES ('01kap1egp8f396btuhj8qqmvr5', 'JT537TX7HSVAINTGWH22MY2ZZATCMVFZ', '2026-12-26T11:23:18.744Z', 59942806, '["ea5c40269136a53ce4004822b9ef3a97d139a81b0f9568fbca9f4ac002116654","f38c95df95244c7013158d27b78cc786770c1a4fb090757d3cae4c7a0fd9ac21","b748116c1d801a9fd6234322cb40b0a43eb1161027c89dbc0f17a97b5906f4be","a8ff7042d18f08fce8b0bb920ed61c4e47e501fe07eaead72310bdb166f5bc13","a7f7332ac4705255883f12e1496cebe3440dc3b36d9381bbba58e8532ccc6758","abbab017fc39c974bcfc4b7b07e089fceae6316eac4bfa1aadf061521bb5b34e","66cf942d874bd32144d64a0e9271a6bea703ca78a71315c7dc47b57bc1aec981","050f8729dd69ac3ccaed9b2c5df809d195dc983351e536d92bfb0945e62c8d9b","d897c38408e328242379ab08603cd6df8ae04fb16fbdff64eb61c2c4e2cbec10","949aa84a6b32a7fc1ef80d85971d6e5d405efd97bad77c6f99ca07aa9e0a471f"]');


--
-- Data for Name: _secrets; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._secrets VALUES ('9873fcec6c917b24ea51f578cfbb0edb2dc9ea06b0bba8bcff79037be97d2df6', '01kap1eg8bc81gsui769847d06', 'token', '01kap1eg7q09r3t5rmqu0j6fp6', 'test', '2026-12-26T11:23:18.154Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('b731665c634b769a582d03a69c4f6e5536fc91ce05a1a6eb968a8cb8ea70d95e', '01kap1eg9u0a4qbhl1p8110i4j', 'token', '01kap1eg9lc2td46tfu2d98efm', 'test', '2026-12-26T11:23:18.205Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('146c5b709faea2484f86b02a62ef123f4de8b1ab5117da1a0cfd5f920cd043fb', '01kap1ega9f584qk1kjp32lmuj', 'token', '01kap1ega09244btqfjmitkdis', 'test', '2026-12-26T11:23:18.216Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('123b68b812fa3f99651fd59f3449d9fde0801c712b4fbae9b7c90475b208001f', '01kap1egoj5d7mil90et3svs8t', 'sign_in', '01kap1eg9lc2td46tfu2d98efm', 'node', '2026-12-26T11:23:18.675Z', '2027-01-25T11:23:18.675Z', '127.0.0.1');
INSERT INTO public._secrets VALUES ('8050f668bd007256ff626c8c6d6d46a44d436170e505f80cf9ddc219920dcb21', '01kap1egpf7d9gkffj94v6t3jn', 'token', '01kap1egp8f396btuhj8qqmvr5', 'test', '2026-12-26T11:23:18.702Z', NULL, NULL);


--
-- Data for Name: _sequences; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._sequences VALUES ('order', 'number', 'O-{0000}', 4);


--
-- Data for Name: _timer_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._timer_runs VALUES ('01kap1egmg4i070k8alqtdbhaa', 'order.hurry', '2026-12-26T11:23:18.608Z', '2026-12-26T11:23:18.621Z', 2, 0, '[]');


--
-- Data for Name: _uploads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._uploads VALUES ('01kap1egbj2oq7grhkh9qdah6e', '01kap1eg7q09r3t5rmqu0j6fp6', 'rows.csv', 43, '2026-12-26T11:23:18.261Z');


--
-- Data for Name: _views; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._views VALUES ('01kap1egnc209264qucumcel1r', '01kap1eg7q09r3t5rmqu0j6fp6', 'order', NULL, 'Shared: true', 1, 'sort=-due');
INSERT INTO public._views VALUES ('01kap1egnk82tg40bs14sdjb2a', '01kap1eg7q09r3t5rmqu0j6fp6', 'order', NULL, 'Shared: false', 0, 'sort=-due');


--
-- Data for Name: customer; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.customer VALUES ('01kap1egb82g4b37dnrabrv7h0', 'C0', 'Müller & Söhne', 1, '2026-12-26 11:23:18.247+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.247+00', '01kap1eg7q09r3t5rmqu0j6fp6', NULL, NULL);
INSERT INTO public.customer VALUES ('01kap1egc7c7q6t0em3s8mq1go', 'C1', 'Harbour Works', 1, '2026-12-26 11:23:18.278+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.278+00', '01kap1eg7q09r3t5rmqu0j6fp6', NULL, NULL);
INSERT INTO public.customer VALUES ('01kap1egc7c7q6uo603scps9pr', 'C2', '東京商事', 1, '2026-12-26 11:23:18.278+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.278+00', '01kap1eg7q09r3t5rmqu0j6fp6', NULL, NULL);


--
-- Data for Name: line; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.line VALUES ('01kap1egdl75ni61so4ckqrs8d', '01kap1egdl75nh9dqi4ce8qrm5', 3, 10.05, 2, '2026-12-26 11:23:18.325+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.371+00', '01kap1eg7q09r3t5rmqu0j6fp6', NULL, NULL);
INSERT INTO public.line VALUES ('01kap1egl32enq52efd074mrmr', '01kap1egl32enq1ha8d02fnnkl', 1, 1.00, 2, '2026-12-26 11:23:18.563+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.578+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.578+00', '01kap1egl32enq1ha8d02fnnkl');
INSERT INTO public.line VALUES ('01kap1egdl75ni8kss4cm0ub5c', '01kap1egdl75nh9dqi4ce8qrm5', 0, 0.00, 2, '2026-12-26 11:23:18.325+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.371+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.371+00', '01kap1egdl75ni8kss4cm0ub5c');


--
-- Data for Name: order; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."order" VALUES ('01kap1egl32enq1ha8d02fnnkl', 'Mistake', 'O-0004', 'open', NULL, '01kap1eg7q09r3t5rmqu0j6fp6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:23:18.563+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.578+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.578+00', '01kap1egl32enq1ha8d02fnnkl');
INSERT INTO public."order" VALUES ('01kap1egdl75nh9dqi4ce8qrm5', 'Harbour cranes', 'O-0001', 'sent', '01kap1egb82g4b37dnrabrv7h0', '01kap1eg9lc2td46tfu2d98efm', 'Line
break   "😀" \ ''', 'desk@example.com', -99999999999999.9999, false, '0001-01-01', '2026-03-01 08:30:00.123+00', '23:59:00', 'large', '["a", "b"]', '01kap1egep5j9atn3vs1bqnhch', '["01kap1egctav62tli0agkg9udo", "01kap1egd9b1ij3q2kmbshmj6u"]', 3, '2026-12-26 11:23:18.325+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.588+00', '01kap1eg7q09r3t5rmqu0j6fp6', NULL, NULL);
INSERT INTO public."order" VALUES ('01kap1egke37ba87u3r8acemgj', 'Rope', 'O-0002', 'open', NULL, '01kap1eg9lc2td46tfu2d98efm', NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:23:18.542+00', '01kap1eg9lc2td46tfu2d98efm', '2026-12-26 11:23:18.611+00', NULL, NULL, NULL);
INSERT INTO public."order" VALUES ('01kap1egkqd2mgf7lluov2deh0', 'Hidden from the clerk', 'O-0003', 'open', NULL, '01kap1eg7q09r3t5rmqu0j6fp6', NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:23:18.554+00', '01kap1eg7q09r3t5rmqu0j6fp6', '2026-12-26 11:23:18.616+00', NULL, NULL, NULL);


--
-- Data for Name: user; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."user" VALUES ('01kap1eg7q09r3t5rmqu0j6fp6', 'Admin', 'admin@example.com', '["admin"]', true, 1, '2026-12-26 11:23:18.138+00', NULL, '2026-12-26 11:23:18.138+00', NULL, NULL, NULL);
INSERT INTO public."user" VALUES ('01kap1eg9lc2td46tfu2d98efm', 'Clerk', 'clerk@example.com', '["clerk"]', true, 1, '2026-12-26 11:23:18.197+00', NULL, '2026-12-26 11:23:18.197+00', NULL, NULL, NULL);
INSERT INTO public."user" VALUES ('01kap1ega09244btqfjmitkdis', 'Gone', 'gone@example.com', '["clerk"]', false, 2, '2026-12-26 11:23:18.208+00', NULL, '2026-12-26 11:23:18.235+00', '01kap1eg7q09r3t5rmqu0j6fp6', NULL, NULL);
INSERT INTO public."user" VALUES ('01kap1egp8f396btuhj8qqmvr5', 'Careful', 'careful@example.com', NULL, true, 1, '2026-12-26 11:23:18.696+00', NULL, '2026-12-26 11:23:18.696+00', NULL, NULL, NULL);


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


