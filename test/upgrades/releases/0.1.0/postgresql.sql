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

INSERT INTO public._access_log VALUES ('01kap1pulvfijr51ifodul3t04', '2026-12-26T11:29:33.355Z', 'user_added', NULL, '01kap1pulb16lte3ob6rqvm3rj', NULL, '{"person":"Admin","email":"admin@example.com","roles":["admin"]}');
INSERT INTO public._access_log VALUES ('01kap1pumk9lgfeb60fk50i934', '2026-12-26T11:29:33.396Z', 'token_created', NULL, '01kap1pulb16lte3ob6rqvm3rj', NULL, '{"person":"Admin","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap1puorc6dthn6lfok58bsm', '2026-12-26T11:29:33.464Z', 'user_added', NULL, '01kap1puoo68s2ebh7282i1kgr', NULL, '{"person":"Clerk","email":"clerk@example.com","roles":["clerk"]}');
INSERT INTO public._access_log VALUES ('01kap1pup83fp74ujtnkh00plu', '2026-12-26T11:29:33.480Z', 'token_created', NULL, '01kap1puoo68s2ebh7282i1kgr', NULL, '{"person":"Clerk","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap1puph1rmkvluofb17m6pa', '2026-12-26T11:29:33.484Z', 'user_added', NULL, '01kap1pupc2p7s2avjo6nc3c70', NULL, '{"person":"Gone","email":"gone@example.com","roles":["clerk"]}');
INSERT INTO public._access_log VALUES ('01kap1puq1ettbgbah6al6b6qd', '2026-12-26T11:29:33.505Z', 'token_created', NULL, '01kap1pupc2p7s2avjo6nc3c70', NULL, '{"person":"Gone","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap1puqqe88odlo57t7avk0o', '2026-12-26T11:29:33.525Z', 'deactivated', '01kap1pulb16lte3ob6rqvm3rj', '01kap1pupc2p7s2avjo6nc3c70', NULL, '{"by":"Admin","person":"Gone"}');
INSERT INTO public._access_log VALUES ('01kap1q07m4emql5tii33vvgsn', '2026-12-26T11:29:34.966Z', 'sign_in', '01kap1puoo68s2ebh7282i1kgr', '01kap1puoo68s2ebh7282i1kgr', '127.0.0.1', '{"by":"Clerk","person":"Clerk","method":"password"}');
INSERT INTO public._access_log VALUES ('01kap1q09v1e5r5qnk5th798p2', '2026-12-26T11:29:35.030Z', 'user_added', NULL, '01kap1q09m8rnvv3884a311877', NULL, '{"person":"Careful","email":"careful@example.com","roles":[]}');
INSERT INTO public._access_log VALUES ('01kap1q0aaai3gch08j6ad5lmu', '2026-12-26T11:29:35.050Z', 'token_created', NULL, '01kap1q09m8rnvv3884a311877', NULL, '{"person":"Careful","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap1q0h8cl401boe5otu3mai', '2026-12-26T11:29:35.272Z', 'second_factor_added', '01kap1q09m8rnvv3884a311877', '01kap1q09m8rnvv3884a311877', '127.0.0.1', '{"by":"Careful","person":"Careful"}');


--
-- Data for Name: _attempts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._attempts VALUES ('32bde334d60e9e5ec65ae833a7325590de6791b54923d2025baa4ab85af7f2eb', 0, '2026-12-26T11:44:34.873Z');
INSERT INTO public._attempts VALUES ('835251764be787463fbe5e5122ffaeebe6ed0f8085e240a3dc5ec61b39b728ba', 0, '2026-12-26T11:44:35.065Z');
INSERT INTO public._attempts VALUES ('6c6bb34096904edcd672ce2fbec7ed7b19b7e40e8bda896db5c4f9f8530fadb9', 0, '2026-12-26T11:44:34.873Z');


--
-- Data for Name: _comments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._comments VALUES ('01kap1q0106fanr5o604l8i3sj', '01kap1pv3scbvh9mpnlq6l7d06', '01kap1puoo68s2ebh7282i1kgr', 'Please look', '[]', '2026-12-26T11:29:34.747Z', NULL);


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
    hurry: { every: ''0 0 0 1 1 * 2900'', from: open, when: ''urgent == null'', do: [{ set: { urgent: true } }] }
roles:
  clerk:
    grants:
      - { entity: order, can: [read, create, update], where: owner == me, except: [rate] }
      - { entity: customer, can: [read] }
calls:
  tell: { entity: order, post: { env: RECEIVER }, body: { number: number } }
', '2026-12-26T11:29:33.272Z', NULL, '[]', '{"became":{},"retyped":[],"mapped":{}}');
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
    hurry: { every: ''0 0 0 1 1 * 2900'', from: open, when: ''urgent == null'', do: [{ set: { urgent: true } }] }
roles:
  clerk:
    grants:
      - { entity: order, can: [read, create, update], where: owner == me, except: [rate] }
      - { entity: customer, can: [read] }
calls:
  tell: { entity: order, post: { env: RECEIVER }, body: { number: number } }
', '2026-12-26T11:29:34.380Z', 'admin@example.com', '[{"kind":"rename","description":"Renames the field order.subject to title"}]', '{"became":{"field order.subject":"field order.title"},"mapped":{},"retyped":[]}');


--
-- Data for Name: _feed; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._feed VALUES (733, '2026-12-26T11:29:33.378Z', '[{"kind":"change","entity":"user","id":"01kap1pulb16lte3ob6rqvm3rj"}]');
INSERT INTO public._feed VALUES (735, '2026-12-26T11:29:33.472Z', '[{"kind":"change","entity":"user","id":"01kap1puoo68s2ebh7282i1kgr"}]');
INSERT INTO public._feed VALUES (737, '2026-12-26T11:29:33.489Z', '[{"kind":"change","entity":"user","id":"01kap1pupc2p7s2avjo6nc3c70"}]');
INSERT INTO public._feed VALUES (739, '2026-12-26T11:29:33.536Z', '[{"kind":"revocation","user":"01kap1pupc2p7s2avjo6nc3c70"}]');
INSERT INTO public._feed VALUES (739, '2026-12-26T11:29:33.539Z', '[{"kind":"change","entity":"user","id":"01kap1pupc2p7s2avjo6nc3c70"}]');
INSERT INTO public._feed VALUES (740, '2026-12-26T11:29:33.561Z', '[{"kind":"change","entity":"customer","id":"01kap1puri5hiurij2750doncb"}]');
INSERT INTO public._feed VALUES (742, '2026-12-26T11:29:33.661Z', '[{"kind":"change","entity":"customer","id":"01kap1puuj7j9rfis4hvbr6sov"},{"kind":"change","entity":"customer","id":"01kap1puuj7j9rsdffhvdv25nn"}]');
INSERT INTO public._feed VALUES (746, '2026-12-26T11:29:33.858Z', '[{"kind":"change","entity":"order","id":"01kap1pv3scbvh9mpnlq6l7d06"},{"kind":"change","entity":"line","id":"01kap1pv3scbvi3kgolqagaj5t"},{"kind":"change","entity":"line","id":"01kap1pv3scbvimngflqh1ulin"}]');
INSERT INTO public._feed VALUES (748, '2026-12-26T11:29:33.950Z', '[{"kind":"change","entity":"order","id":"01kap1pv3scbvh9mpnlq6l7d06"},{"kind":"change","entity":"line","id":"01kap1pv3scbvi3kgolqagaj5t"},{"kind":"change","entity":"line","id":"01kap1pv3scbvimngflqh1ulin"}]');
INSERT INTO public._feed VALUES (755, '2026-12-26T11:29:34.482Z', '[{"kind":"change","entity":"order","id":"01kap1pvnk8e0bctqvl8mlsqvk"}]');
INSERT INTO public._feed VALUES (756, '2026-12-26T11:29:34.533Z', '[{"kind":"change","entity":"order","id":"01kap1pvpo4jt55gq2qho53gr4"}]');
INSERT INTO public._feed VALUES (757, '2026-12-26T11:29:34.578Z', '[{"kind":"change","entity":"order","id":"01kap1pvr9coar9i3ssrt187v2"},{"kind":"change","entity":"line","id":"01kap1pvr9coari3t8ss26svop"}]');
INSERT INTO public._feed VALUES (758, '2026-12-26T11:29:34.613Z', '[{"kind":"change","entity":"order","id":"01kap1pvr9coar9i3ssrt187v2"},{"kind":"change","entity":"line","id":"01kap1pvr9coari3t8ss26svop"}]');
INSERT INTO public._feed VALUES (759, '2026-12-26T11:29:34.644Z', '[{"kind":"notice","user":"01kap1puoo68s2ebh7282i1kgr"}]');
INSERT INTO public._feed VALUES (759, '2026-12-26T11:29:34.652Z', '[{"kind":"change","entity":"order","id":"01kap1pv3scbvh9mpnlq6l7d06"}]');
INSERT INTO public._feed VALUES (761, '2026-12-26T11:29:34.708Z', '[{"kind":"change","entity":"order","id":"01kap1pvnk8e0bctqvl8mlsqvk"}]');
INSERT INTO public._feed VALUES (762, '2026-12-26T11:29:34.723Z', '[{"kind":"change","entity":"order","id":"01kap1pvpo4jt55gq2qho53gr4"}]');
INSERT INTO public._feed VALUES (764, '2026-12-26T11:29:34.756Z', '[{"kind":"comment","entity":"order","id":"01kap1pv3scbvh9mpnlq6l7d06"}]');
INSERT INTO public._feed VALUES (772, '2026-12-26T11:29:35.042Z', '[{"kind":"change","entity":"user","id":"01kap1q09m8rnvv3884a311877"}]');
INSERT INTO public._feed VALUES (777, '2026-12-26T11:29:35.270Z', '[{"kind":"revocation","user":"01kap1q09m8rnvv3884a311877"}]');


--
-- Data for Name: _file_uses; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._file_uses VALUES ('01kap1puveccqssjm9ilogjo3g', 'order', 'scan', '01kap1pv3scbvh9mpnlq6l7d06');
INSERT INTO public._file_uses VALUES ('01kap1pv0l1ru7viivss59tlh1', 'order', 'photos', '01kap1pv3scbvh9mpnlq6l7d06');
INSERT INTO public._file_uses VALUES ('01kap1pv2e494m7suka96aqj9u', 'order', 'photos', '01kap1pv3scbvh9mpnlq6l7d06');
INSERT INTO public._file_uses VALUES ('01kap1pv5c8uqcqiehuteisibt', 'order', 'scan', '01kap1pv3scbvh9mpnlq6l7d06');


--
-- Data for Name: _files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._files VALUES ('01kap1puveccqssjm9ilogjo3g', 'old.txt', 18, 'text/plain', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26T11:29:33.678Z');
INSERT INTO public._files VALUES ('01kap1pv0l1ru7viivss59tlh1', 'one.png', 18, 'image/png', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26T11:29:33.716Z');
INSERT INTO public._files VALUES ('01kap1pv2e494m7suka96aqj9u', 'two.png', 18, 'image/png', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26T11:29:33.774Z');
INSERT INTO public._files VALUES ('01kap1pv5c8uqcqiehuteisibt', 'new.txt', 18, 'text/plain', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26T11:29:33.868Z');


--
-- Data for Name: _history; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._history VALUES ('01kap1pulb16lte3ob6rqvm3rj', 1, 'user', '2026-12-26T11:29:33.355Z', NULL, 'create', NULL, '{"name":[null,"Admin"],"email":[null,"admin@example.com"],"roles":[[],["admin"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1puoo68s2ebh7282i1kgr', 1, 'user', '2026-12-26T11:29:33.464Z', NULL, 'create', NULL, '{"name":[null,"Clerk"],"email":[null,"clerk@example.com"],"roles":[[],["clerk"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1pupc2p7s2avjo6nc3c70', 1, 'user', '2026-12-26T11:29:33.484Z', NULL, 'create', NULL, '{"name":[null,"Gone"],"email":[null,"gone@example.com"],"roles":[[],["clerk"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1pupc2p7s2avjo6nc3c70', 2, 'user', '2026-12-26T11:29:33.525Z', '01kap1pulb16lte3ob6rqvm3rj', 'update', NULL, '{"active":[true,false]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1puri5hiurij2750doncb', 1, 'customer', '2026-12-26T11:29:33.553Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"code":[null,"C0"],"name":[null,"Müller & Söhne"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1puuj7j9rfis4hvbr6sov', 1, 'customer', '2026-12-26T11:29:33.649Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"code":[null,"C1"],"name":[null,"Harbour Works"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1puuj7j9rsdffhvdv25nn', 1, 'customer', '2026-12-26T11:29:33.649Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"code":[null,"C2"],"name":[null,"東京商事"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1pv3scbvh9mpnlq6l7d06', 1, 'order', '2026-12-26T11:29:33.820Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"subject":[null,"Harbour crane"],"number":[null,"O-0001"],"status":[null,"open"],"customer":[null,"01kap1puri5hiurij2750doncb"],"owner":[null,"01kap1puoo68s2ebh7282i1kgr"],"note":[null,"Line\nbreak   \"😀\" \\ ''"],"contact":[null,"desk@example.com"],"rate":[null,"-99999999999999.9999"],"urgent":[null,false],"due":[null,"0001-01-01"],"called":[null,"2026-03-01T08:30:00.123Z"],"opens":[null,"23:59:00"],"size":[null,"large"],"tags":[[],["a","b"]],"scan":[null,"01kap1puveccqssjm9ilogjo3g"],"photos":[[],["01kap1pv0l1ru7viivss59tlh1","01kap1pv2e494m7suka96aqj9u"]]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1pv3scbvi3kgolqagaj5t', 1, 'line', '2026-12-26T11:29:33.820Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"order":[null,"01kap1pv3scbvh9mpnlq6l7d06"],"quantity":[null,2],"price":[null,"10.05"]}', '01kap1pv3scbvh9mpnlq6l7d06', 1, 1);
INSERT INTO public._history VALUES ('01kap1pv3scbvimngflqh1ulin', 1, 'line', '2026-12-26T11:29:33.820Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"order":[null,"01kap1pv3scbvh9mpnlq6l7d06"],"quantity":[null,0],"price":[null,"0.00"]}', '01kap1pv3scbvh9mpnlq6l7d06', 1, 1);
INSERT INTO public._history VALUES ('01kap1pv3scbvh9mpnlq6l7d06', 2, 'order', '2026-12-26T11:29:33.921Z', '01kap1pulb16lte3ob6rqvm3rj', 'update', NULL, '{"subject":["Harbour crane","Harbour cranes"],"scan":["01kap1puveccqssjm9ilogjo3g","01kap1pv5c8uqcqiehuteisibt"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap1pv3scbvi3kgolqagaj5t', 2, 'line', '2026-12-26T11:29:33.921Z', '01kap1pulb16lte3ob6rqvm3rj', 'update', NULL, '{"quantity":[2,3]}', '01kap1pv3scbvh9mpnlq6l7d06', 2, 1);
INSERT INTO public._history VALUES ('01kap1pv3scbvimngflqh1ulin', 2, 'line', '2026-12-26T11:29:33.921Z', '01kap1pulb16lte3ob6rqvm3rj', 'delete', NULL, '{}', '01kap1pv3scbvh9mpnlq6l7d06', 2, 1);
INSERT INTO public._history VALUES ('01kap1pvnk8e0bctqvl8mlsqvk', 1, 'order', '2026-12-26T11:29:34.452Z', '01kap1puoo68s2ebh7282i1kgr', 'create', NULL, '{"title":[null,"Rope"],"number":[null,"O-0002"],"status":[null,"open"],"owner":[null,"01kap1puoo68s2ebh7282i1kgr"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1pvpo4jt55gq2qho53gr4', 1, 'order', '2026-12-26T11:29:34.520Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"title":[null,"Hidden from the clerk"],"number":[null,"O-0003"],"status":[null,"open"],"owner":[null,"01kap1pulb16lte3ob6rqvm3rj"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1pvr9coar9i3ssrt187v2', 1, 'order', '2026-12-26T11:29:34.569Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"title":[null,"Mistake"],"number":[null,"O-0004"],"status":[null,"open"],"owner":[null,"01kap1pulb16lte3ob6rqvm3rj"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1pvr9coari3t8ss26svop', 1, 'line', '2026-12-26T11:29:34.569Z', '01kap1pulb16lte3ob6rqvm3rj', 'create', NULL, '{"order":[null,"01kap1pvr9coar9i3ssrt187v2"],"quantity":[null,1],"price":[null,"1.00"]}', '01kap1pvr9coar9i3ssrt187v2', 1, 2);
INSERT INTO public._history VALUES ('01kap1pvr9coar9i3ssrt187v2', 2, 'order', '2026-12-26T11:29:34.603Z', '01kap1pulb16lte3ob6rqvm3rj', 'delete', NULL, '{}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1pvr9coari3t8ss26svop', 2, 'line', '2026-12-26T11:29:34.603Z', '01kap1pulb16lte3ob6rqvm3rj', 'delete', NULL, '{}', '01kap1pvr9coar9i3ssrt187v2', 2, 2);
INSERT INTO public._history VALUES ('01kap1pv3scbvh9mpnlq6l7d06', 3, 'order', '2026-12-26T11:29:34.628Z', '01kap1pulb16lte3ob6rqvm3rj', 'action', 'send', '{"status":["open","sent"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1pvnk8e0bctqvl8mlsqvk', 2, 'order', '2026-12-26T11:29:34.691Z', NULL, 'action', 'hurry', '{"urgent":[null,true]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1pvpo4jt55gq2qho53gr4', 2, 'order', '2026-12-26T11:29:34.714Z', NULL, 'action', 'hurry', '{"urgent":[null,true]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap1q09m8rnvv3884a311877', 1, 'user', '2026-12-26T11:29:35.030Z', NULL, 'create', NULL, '{"name":[null,"Careful"],"email":[null,"careful@example.com"],"active":[null,true]}', NULL, NULL, 2);


--
-- Data for Name: _identities; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: _marks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._marks VALUES ('tick of order.hurry', '2026-12-26T11:29:33.334Z');
INSERT INTO public._marks VALUES ('webhook secret', 'whsec_LiKxk/84dh0l/7AYxp4TX7v73MJn6L9ne4qL7Yq3P1o=');


--
-- Data for Name: _ninefold; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._ninefold VALUES (1);


--
-- Data for Name: _notices; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._notices VALUES ('01kap1pvtk01jslit87sq8dgdh', '01kap1puoo68s2ebh7282i1kgr', 'O-0001 was sent.', '2026-12-26T11:29:34.628Z', 'order', '01kap1pv3scbvh9mpnlq6l7d06', NULL);


--
-- Data for Name: _outbox; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._outbox VALUES ('01kap1pvtobbavcb6bh59dgiqj', 'webhook', 'tell', '{"number":"O-0001"}', NULL, 'pending', 2, '2026-12-26T11:29:34.628Z', '2026-12-26T11:29:40.909Z', 'RECEIVER is not set to an http or https address.');


--
-- Data for Name: _passwords; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._passwords VALUES ('01kap1puoo68s2ebh7282i1kgr', '$argon2id$v=19$m=19456,t=2,p=1$CrJ2i/vD9gfCj7TYxU1Ueg$+WhaU0P26gCzAEg4ONiC8h/c/HRCROyabkKc2zLNs0s');
INSERT INTO public._passwords VALUES ('01kap1q09m8rnvv3884a311877', '$argon2id$v=19$m=19456,t=2,p=1$20isghiy/OPT479PPTLi6g$C5VK0CHZ/TDGXWJ1lHMtSY5OtA7YpblxcKgwOI4M61A');


--
-- Data for Name: _replies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._replies VALUES ('17a16f99569eef291e9bbe0e05436ab631a727f339d4e07b82380120368347b8', 'c0cec00afc6f68b67388d1e63809fcd89d3c643f5c4b5bce1129f8af901922e7', '[{"status":201,"body":{"id":"01kap1puri5hiurij2750doncb","code":"C0","name":"Müller & Söhne","version":1,"created_at":"2026-12-26T11:29:33.553Z","created_by":"01kap1pulb16lte3ob6rqvm3rj","updated_at":"2026-12-26T11:29:33.553Z","updated_by":"01kap1pulb16lte3ob6rqvm3rj"}}]', '2026-12-26T11:29:33.553Z');


--
-- Data for Name: _second_factors; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._second_factors VALUES ('01kap1q09m8rnvv3884a311877', 'POEJFVNFCVUXZFLN5KJBXXHC26STUDV3', '2026-12-26T11:29:35.274Z', 59942819, '["e9b3240e10990d76d2a6cd562e0339f9790c2bdde48c427ceb752a339a70a836","d0f1cd132922c49dfd98a2bc655227ad38a79df1ca905347f40898b0e177d2f9","2280cbe94ed335e1c7e54f63263f8899d70e0f4ba60f49c4c893979e5174d9a9","a22bb0d5c5bc889e08d9231c28cc31c2bc2a70c4a3eae93e65126a94aa3289d4","eabc50a4ab4d00d194f9d2e483711a82197ca150e4062015b92bd2b7fc501c7e","49d3489a7b15283dcee5e8152543ff5df2927b306ef2d673b265fde2b59c7b9b","b7d01e3c68b8cc219c8a546674fbd6be5a9b8580629a32b8cd1339603c38e794","ac5eab40854fb5c8f4d29bb6adf10c6e5865b4c129f60c724abf90e0a29f1e4e","df5c01eabbd2327c364346008c5a83116570b4179a25c2db4e5132f1a283efc8","7b03a8b91c917498cd81f0b6457785f97c9b607f10b6e35596d949d03d8834c7"]');


--
-- Data for Name: _secrets; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._secrets VALUES ('c1dbaec0aeab290330e1f52ddf3a0ade273916ec828bc39530aaad8ed76e1e46', '01kap1pumjft2palen5eut8sns', 'token', '01kap1pulb16lte3ob6rqvm3rj', 'test', '2026-12-26T11:29:33.394Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('e2503f75b556fdcafd31a17793a2fc9654d7a5a4b3e99de86f01cd615d131d98', '01kap1pup83fp6pti3nke6rk3c', 'token', '01kap1puoo68s2ebh7282i1kgr', 'test', '2026-12-26T11:29:33.480Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('b8feb63a111d5eb1e5e6d0bc8b8bf25d3b58443054422e6f5beb2a2edde532bb', '01kap1puq1ettaskq16al2e9mf', 'token', '01kap1pupc2p7s2avjo6nc3c70', 'test', '2026-12-26T11:29:33.500Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('64b6c1a19c257d054f40a612f3c193dba709cd0b8bd615f8bc58457b026009ed', '01kap1q07n2cvcjckq4q7g30ih', 'sign_in', '01kap1puoo68s2ebh7282i1kgr', 'node', '2026-12-26T11:29:34.967Z', '2027-01-25T11:29:34.967Z', '127.0.0.1');
INSERT INTO public._secrets VALUES ('3568b892ca7aca446ae0c22d1d01225a404e11dd4c2911d64a39125ebeca0133', '01kap1q0aaai3fv5kkj665t50v', 'token', '01kap1q09m8rnvv3884a311877', 'test', '2026-12-26T11:29:35.049Z', NULL, NULL);


--
-- Data for Name: _sequences; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._sequences VALUES ('order', 'number', 'O-{0000}', 4);


--
-- Data for Name: _timer_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._timer_runs VALUES ('01kap1pvus7of07umbrib9agb7', 'order.hurry', '2026-12-26T11:29:34.684Z', '2026-12-26T11:29:34.724Z', 2, 0, '[]');


--
-- Data for Name: _uploads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._uploads VALUES ('01kap1pus40fd5nev332ht5sof', '01kap1pulb16lte3ob6rqvm3rj', 'rows.csv', 43, '2026-12-26T11:29:33.583Z');


--
-- Data for Name: _views; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._views VALUES ('01kap1q0208cqu78ki3mnfu1ui', '01kap1pulb16lte3ob6rqvm3rj', 'order', NULL, 'Shared: true', 1, 'sort=-due');
INSERT INTO public._views VALUES ('01kap1q03k8g0cco6a10m32ll8', '01kap1pulb16lte3ob6rqvm3rj', 'order', NULL, 'Shared: false', 0, 'sort=-due');


--
-- Data for Name: customer; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.customer VALUES ('01kap1puri5hiurij2750doncb', 'C0', 'Müller & Söhne', 1, '2026-12-26 11:29:33.553+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:33.553+00', '01kap1pulb16lte3ob6rqvm3rj', NULL, NULL);
INSERT INTO public.customer VALUES ('01kap1puuj7j9rfis4hvbr6sov', 'C1', 'Harbour Works', 1, '2026-12-26 11:29:33.649+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:33.649+00', '01kap1pulb16lte3ob6rqvm3rj', NULL, NULL);
INSERT INTO public.customer VALUES ('01kap1puuj7j9rsdffhvdv25nn', 'C2', '東京商事', 1, '2026-12-26 11:29:33.649+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:33.649+00', '01kap1pulb16lte3ob6rqvm3rj', NULL, NULL);


--
-- Data for Name: line; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.line VALUES ('01kap1pv3scbvi3kgolqagaj5t', '01kap1pv3scbvh9mpnlq6l7d06', 3, 10.05, 2, '2026-12-26 11:29:33.82+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:33.921+00', '01kap1pulb16lte3ob6rqvm3rj', NULL, NULL);
INSERT INTO public.line VALUES ('01kap1pvr9coari3t8ss26svop', '01kap1pvr9coar9i3ssrt187v2', 1, 1.00, 2, '2026-12-26 11:29:34.569+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:34.603+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:34.603+00', '01kap1pvr9coar9i3ssrt187v2');
INSERT INTO public.line VALUES ('01kap1pv3scbvimngflqh1ulin', '01kap1pv3scbvh9mpnlq6l7d06', 0, 0.00, 2, '2026-12-26 11:29:33.82+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:33.921+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:33.921+00', '01kap1pv3scbvimngflqh1ulin');


--
-- Data for Name: order; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."order" VALUES ('01kap1pvr9coar9i3ssrt187v2', 'Mistake', 'O-0004', 'open', NULL, '01kap1pulb16lte3ob6rqvm3rj', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:29:34.569+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:34.603+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:34.603+00', '01kap1pvr9coar9i3ssrt187v2');
INSERT INTO public."order" VALUES ('01kap1pv3scbvh9mpnlq6l7d06', 'Harbour cranes', 'O-0001', 'sent', '01kap1puri5hiurij2750doncb', '01kap1puoo68s2ebh7282i1kgr', 'Line
break   "😀" \ ''', 'desk@example.com', -99999999999999.9999, false, '0001-01-01', '2026-03-01 08:30:00.123+00', '23:59:00', 'large', '["a", "b"]', '01kap1pv5c8uqcqiehuteisibt', '["01kap1pv0l1ru7viivss59tlh1", "01kap1pv2e494m7suka96aqj9u"]', 3, '2026-12-26 11:29:33.82+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:34.628+00', '01kap1pulb16lte3ob6rqvm3rj', NULL, NULL);
INSERT INTO public."order" VALUES ('01kap1pvnk8e0bctqvl8mlsqvk', 'Rope', 'O-0002', 'open', NULL, '01kap1puoo68s2ebh7282i1kgr', NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:29:34.452+00', '01kap1puoo68s2ebh7282i1kgr', '2026-12-26 11:29:34.691+00', NULL, NULL, NULL);
INSERT INTO public."order" VALUES ('01kap1pvpo4jt55gq2qho53gr4', 'Hidden from the clerk', 'O-0003', 'open', NULL, '01kap1pulb16lte3ob6rqvm3rj', NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 11:29:34.52+00', '01kap1pulb16lte3ob6rqvm3rj', '2026-12-26 11:29:34.714+00', NULL, NULL, NULL);


--
-- Data for Name: user; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."user" VALUES ('01kap1pulb16lte3ob6rqvm3rj', 'Admin', 'admin@example.com', '["admin"]', true, 1, '2026-12-26 11:29:33.355+00', NULL, '2026-12-26 11:29:33.355+00', NULL, NULL, NULL);
INSERT INTO public."user" VALUES ('01kap1puoo68s2ebh7282i1kgr', 'Clerk', 'clerk@example.com', '["clerk"]', true, 1, '2026-12-26 11:29:33.464+00', NULL, '2026-12-26 11:29:33.464+00', NULL, NULL, NULL);
INSERT INTO public."user" VALUES ('01kap1pupc2p7s2avjo6nc3c70', 'Gone', 'gone@example.com', '["clerk"]', false, 2, '2026-12-26 11:29:33.484+00', NULL, '2026-12-26 11:29:33.525+00', '01kap1pulb16lte3ob6rqvm3rj', NULL, NULL);
INSERT INTO public."user" VALUES ('01kap1q09m8rnvv3884a311877', 'Careful', 'careful@example.com', NULL, true, 1, '2026-12-26 11:29:35.03+00', NULL, '2026-12-26 11:29:35.03+00', NULL, NULL, NULL);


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


