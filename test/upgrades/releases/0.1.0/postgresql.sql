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

INSERT INTO public._access_log VALUES ('01kap45g7u9j4s3td1f0c09jrj', '2026-12-26T12:10:48.947Z', 'user_added', NULL, '01kap45g7j9b2ccuhtbvp17amg', NULL, '{"person":"Admin","email":"admin@example.com","roles":["admin"]}');
INSERT INTO public._access_log VALUES ('01kap45g880lmjfnb153jd5knl', '2026-12-26T12:10:48.968Z', 'token_created', NULL, '01kap45g7j9b2ccuhtbvp17amg', NULL, '{"person":"Admin","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap45g94346ag5pc0hq51ki2', '2026-12-26T12:10:48.992Z', 'user_added', NULL, '01kap45g90emo0c2qbk9sh9bbs', NULL, '{"person":"Clerk","email":"clerk@example.com","roles":["clerk"]}');
INSERT INTO public._access_log VALUES ('01kap45g9c4a59lofhabass4oc', '2026-12-26T12:10:49.004Z', 'token_created', NULL, '01kap45g90emo0c2qbk9sh9bbs', NULL, '{"person":"Clerk","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap45g9i0q9gb1ohfp0q83de', '2026-12-26T12:10:49.006Z', 'user_added', NULL, '01kap45g9ebdokl2afu75fctlk', NULL, '{"person":"Gone","email":"gone@example.com","roles":["clerk"]}');
INSERT INTO public._access_log VALUES ('01kap45g9pag7t29te51ugncup', '2026-12-26T12:10:49.017Z', 'token_created', NULL, '01kap45g9ebdokl2afu75fctlk', NULL, '{"person":"Gone","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap45ga77f0k7q2fn2dme0f1', '2026-12-26T12:10:49.029Z', 'deactivated', '01kap45g7j9b2ccuhtbvp17amg', '01kap45g9ebdokl2afu75fctlk', NULL, '{"by":"Admin","person":"Gone"}');
INSERT INTO public._access_log VALUES ('01kap45gp94qv0v74ajohv10a8', '2026-12-26T12:10:49.513Z', 'sign_in', '01kap45g90emo0c2qbk9sh9bbs', '01kap45g90emo0c2qbk9sh9bbs', '127.0.0.1', '{"by":"Clerk","person":"Clerk","method":"password"}');
INSERT INTO public._access_log VALUES ('01kap45gq61qfvd0if6acng48m', '2026-12-26T12:10:49.536Z', 'user_added', NULL, '01kap45gq07qniqcorjmr7sre6', NULL, '{"person":"Careful","email":"careful@example.com","roles":[]}');
INSERT INTO public._access_log VALUES ('01kap45gqcffj1bdmsablpbpbn', '2026-12-26T12:10:49.548Z', 'token_created', NULL, '01kap45gq07qniqcorjmr7sre6', NULL, '{"person":"Careful","token":"test"}');
INSERT INTO public._access_log VALUES ('01kap45grpb1qo4smpj9oo2srg', '2026-12-26T12:10:49.593Z', 'second_factor_added', '01kap45gq07qniqcorjmr7sre6', '01kap45gq07qniqcorjmr7sre6', '127.0.0.1', '{"by":"Careful","person":"Careful"}');


--
-- Data for Name: _attempts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._attempts VALUES ('32bde334d60e9e5ec65ae833a7325590de6791b54923d2025baa4ab85af7f2eb', 0, '2026-12-26T12:25:49.484Z');
INSERT INTO public._attempts VALUES ('835251764be787463fbe5e5122ffaeebe6ed0f8085e240a3dc5ec61b39b728ba', 0, '2026-12-26T12:25:49.556Z');
INSERT INTO public._attempts VALUES ('6c6bb34096904edcd672ce2fbec7ed7b19b7e40e8bda896db5c4f9f8530fadb9', 0, '2026-12-26T12:25:49.484Z');


--
-- Data for Name: _comments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._comments VALUES ('01kap45gno9b5o9pem3pofmrrt', '01kap45gdj2vkijtmitetrdv4p', '01kap45g90emo0c2qbk9sh9bbs', 'Please look', '[]', '2026-12-26T12:10:49.462Z', NULL);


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
', '2026-12-26T12:10:48.907Z', NULL, '[]', '{"became":{},"retyped":[],"mapped":{}}');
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
', '2026-12-26T12:10:49.325Z', 'admin@example.com', '[{"kind":"rename","description":"Renames the field order.subject to title"}]', '{"became":{"field order.subject":"field order.title"},"mapped":{},"retyped":[]}');


--
-- Data for Name: _feed; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._feed VALUES (733, '2026-12-26T12:10:48.960Z', '[{"kind":"change","entity":"user","id":"01kap45g7j9b2ccuhtbvp17amg"}]');
INSERT INTO public._feed VALUES (735, '2026-12-26T12:10:48.997Z', '[{"kind":"change","entity":"user","id":"01kap45g90emo0c2qbk9sh9bbs"}]');
INSERT INTO public._feed VALUES (737, '2026-12-26T12:10:49.011Z', '[{"kind":"change","entity":"user","id":"01kap45g9ebdokl2afu75fctlk"}]');
INSERT INTO public._feed VALUES (739, '2026-12-26T12:10:49.033Z', '[{"kind":"revocation","user":"01kap45g9ebdokl2afu75fctlk"}]');
INSERT INTO public._feed VALUES (739, '2026-12-26T12:10:49.034Z', '[{"kind":"change","entity":"user","id":"01kap45g9ebdokl2afu75fctlk"}]');
INSERT INTO public._feed VALUES (740, '2026-12-26T12:10:49.049Z', '[{"kind":"change","entity":"customer","id":"01kap45gak53pu5e7t1q01me48"}]');
INSERT INTO public._feed VALUES (742, '2026-12-26T12:10:49.096Z', '[{"kind":"change","entity":"customer","id":"01kap45gc1atsjslv0kgeq300v"},{"kind":"change","entity":"customer","id":"01kap45gc1atsk0upgkgillg8a"}]');
INSERT INTO public._feed VALUES (746, '2026-12-26T12:10:49.158Z', '[{"kind":"change","entity":"order","id":"01kap45gdj2vkijtmitetrdv4p"},{"kind":"change","entity":"line","id":"01kap45gdj2vkj7d6etevjobue"},{"kind":"change","entity":"line","id":"01kap45gdk7lpjjhacpsklp1f3"}]');
INSERT INTO public._feed VALUES (748, '2026-12-26T12:10:49.197Z', '[{"kind":"change","entity":"order","id":"01kap45gdj2vkijtmitetrdv4p"},{"kind":"change","entity":"line","id":"01kap45gdj2vkj7d6etevjobue"},{"kind":"change","entity":"line","id":"01kap45gdk7lpjjhacpsklp1f3"}]');
INSERT INTO public._feed VALUES (755, '2026-12-26T12:10:49.362Z', '[{"kind":"change","entity":"order","id":"01kap45gkc4j6etmdeu58gsv0r"}]');
INSERT INTO public._feed VALUES (756, '2026-12-26T12:10:49.377Z', '[{"kind":"change","entity":"order","id":"01kap45gkt03jh7nk2gan5to3q"}]');
INSERT INTO public._feed VALUES (757, '2026-12-26T12:10:49.390Z', '[{"kind":"change","entity":"order","id":"01kap45glafj9faenma9ppjdd9"},{"kind":"change","entity":"line","id":"01kap45glafj9fdifja9qeu1gr"}]');
INSERT INTO public._feed VALUES (758, '2026-12-26T12:10:49.407Z', '[{"kind":"change","entity":"order","id":"01kap45glafj9faenma9ppjdd9"},{"kind":"change","entity":"line","id":"01kap45glafj9fdifja9qeu1gr"}]');
INSERT INTO public._feed VALUES (759, '2026-12-26T12:10:49.423Z', '[{"kind":"notice","user":"01kap45g90emo0c2qbk9sh9bbs"}]');
INSERT INTO public._feed VALUES (759, '2026-12-26T12:10:49.429Z', '[{"kind":"change","entity":"order","id":"01kap45gdj2vkijtmitetrdv4p"}]');
INSERT INTO public._feed VALUES (761, '2026-12-26T12:10:49.451Z', '[{"kind":"change","entity":"order","id":"01kap45gkc4j6etmdeu58gsv0r"}]');
INSERT INTO public._feed VALUES (762, '2026-12-26T12:10:49.455Z', '[{"kind":"change","entity":"order","id":"01kap45gkt03jh7nk2gan5to3q"}]');
INSERT INTO public._feed VALUES (764, '2026-12-26T12:10:49.464Z', '[{"kind":"comment","entity":"order","id":"01kap45gdj2vkijtmitetrdv4p"}]');
INSERT INTO public._feed VALUES (769, '2026-12-26T12:10:49.543Z', '[{"kind":"change","entity":"user","id":"01kap45gq07qniqcorjmr7sre6"}]');
INSERT INTO public._feed VALUES (774, '2026-12-26T12:10:49.593Z', '[{"kind":"revocation","user":"01kap45gq07qniqcorjmr7sre6"}]');


--
-- Data for Name: _file_uses; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._file_uses VALUES ('01kap45gcg4t2h2gsg9iflnq1p', 'order', 'scan', '01kap45gdj2vkijtmitetrdv4p');
INSERT INTO public._file_uses VALUES ('01kap45gcr313s0640f5h1nfpo', 'order', 'photos', '01kap45gdj2vkijtmitetrdv4p');
INSERT INTO public._file_uses VALUES ('01kap45gd74ar2plg29vq3gekh', 'order', 'photos', '01kap45gdj2vkijtmitetrdv4p');
INSERT INTO public._file_uses VALUES ('01kap45gek4kf0os93au7lqu3s', 'order', 'scan', '01kap45gdj2vkijtmitetrdv4p');


--
-- Data for Name: _files; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._files VALUES ('01kap45gcg4t2h2gsg9iflnq1p', 'old.txt', 18, 'text/plain', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26T12:10:49.103Z');
INSERT INTO public._files VALUES ('01kap45gcr313s0640f5h1nfpo', 'one.png', 18, 'image/png', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26T12:10:49.114Z');
INSERT INTO public._files VALUES ('01kap45gd74ar2plg29vq3gekh', 'two.png', 18, 'image/png', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26T12:10:49.126Z');
INSERT INTO public._files VALUES ('01kap45gek4kf0os93au7lqu3s', 'new.txt', 18, 'text/plain', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26T12:10:49.171Z');


--
-- Data for Name: _history; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._history VALUES ('01kap45g7j9b2ccuhtbvp17amg', 1, 'user', '2026-12-26T12:10:48.947Z', NULL, 'create', NULL, '{"name":[null,"Admin"],"email":[null,"admin@example.com"],"roles":[[],["admin"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45g90emo0c2qbk9sh9bbs', 1, 'user', '2026-12-26T12:10:48.992Z', NULL, 'create', NULL, '{"name":[null,"Clerk"],"email":[null,"clerk@example.com"],"roles":[[],["clerk"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45g9ebdokl2afu75fctlk', 1, 'user', '2026-12-26T12:10:49.006Z', NULL, 'create', NULL, '{"name":[null,"Gone"],"email":[null,"gone@example.com"],"roles":[[],["clerk"]],"active":[null,true]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45g9ebdokl2afu75fctlk', 2, 'user', '2026-12-26T12:10:49.029Z', '01kap45g7j9b2ccuhtbvp17amg', 'update', NULL, '{"active":[true,false]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45gak53pu5e7t1q01me48', 1, 'customer', '2026-12-26T12:10:49.043Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"code":[null,"C0"],"name":[null,"Müller & Söhne"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45gc1atsjslv0kgeq300v', 1, 'customer', '2026-12-26T12:10:49.088Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"code":[null,"C1"],"name":[null,"Harbour Works"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45gc1atsk0upgkgillg8a', 1, 'customer', '2026-12-26T12:10:49.088Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"code":[null,"C2"],"name":[null,"東京商事"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45gdj2vkijtmitetrdv4p', 1, 'order', '2026-12-26T12:10:49.139Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"subject":[null,"Harbour crane"],"number":[null,"O-0001"],"status":[null,"open"],"customer":[null,"01kap45gak53pu5e7t1q01me48"],"owner":[null,"01kap45g90emo0c2qbk9sh9bbs"],"note":[null,"Line\nbreak   \"😀\" \\ ''"],"contact":[null,"desk@example.com"],"rate":[null,"-99999999999999.9999"],"urgent":[null,false],"due":[null,"0001-01-01"],"called":[null,"2026-03-01T08:30:00.123Z"],"opens":[null,"23:59:00"],"size":[null,"large"],"tags":[[],["a","b"]],"scan":[null,"01kap45gcg4t2h2gsg9iflnq1p"],"photos":[[],["01kap45gcr313s0640f5h1nfpo","01kap45gd74ar2plg29vq3gekh"]]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45gdj2vkj7d6etevjobue', 1, 'line', '2026-12-26T12:10:49.139Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"order":[null,"01kap45gdj2vkijtmitetrdv4p"],"quantity":[null,2],"price":[null,"10.05"]}', '01kap45gdj2vkijtmitetrdv4p', 1, 1);
INSERT INTO public._history VALUES ('01kap45gdk7lpjjhacpsklp1f3', 1, 'line', '2026-12-26T12:10:49.139Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"order":[null,"01kap45gdj2vkijtmitetrdv4p"],"quantity":[null,0],"price":[null,"0.00"]}', '01kap45gdj2vkijtmitetrdv4p', 1, 1);
INSERT INTO public._history VALUES ('01kap45gdj2vkijtmitetrdv4p', 2, 'order', '2026-12-26T12:10:49.183Z', '01kap45g7j9b2ccuhtbvp17amg', 'update', NULL, '{"subject":["Harbour crane","Harbour cranes"],"scan":["01kap45gcg4t2h2gsg9iflnq1p","01kap45gek4kf0os93au7lqu3s"]}', NULL, NULL, 1);
INSERT INTO public._history VALUES ('01kap45gdj2vkj7d6etevjobue', 2, 'line', '2026-12-26T12:10:49.183Z', '01kap45g7j9b2ccuhtbvp17amg', 'update', NULL, '{"quantity":[2,3]}', '01kap45gdj2vkijtmitetrdv4p', 2, 1);
INSERT INTO public._history VALUES ('01kap45gdk7lpjjhacpsklp1f3', 2, 'line', '2026-12-26T12:10:49.183Z', '01kap45g7j9b2ccuhtbvp17amg', 'delete', NULL, '{}', '01kap45gdj2vkijtmitetrdv4p', 2, 1);
INSERT INTO public._history VALUES ('01kap45gkc4j6etmdeu58gsv0r', 1, 'order', '2026-12-26T12:10:49.356Z', '01kap45g90emo0c2qbk9sh9bbs', 'create', NULL, '{"title":[null,"Rope"],"number":[null,"O-0002"],"status":[null,"open"],"owner":[null,"01kap45g90emo0c2qbk9sh9bbs"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap45gkt03jh7nk2gan5to3q', 1, 'order', '2026-12-26T12:10:49.373Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"title":[null,"Hidden from the clerk"],"number":[null,"O-0003"],"status":[null,"open"],"owner":[null,"01kap45g7j9b2ccuhtbvp17amg"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap45glafj9faenma9ppjdd9', 1, 'order', '2026-12-26T12:10:49.385Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"title":[null,"Mistake"],"number":[null,"O-0004"],"status":[null,"open"],"owner":[null,"01kap45g7j9b2ccuhtbvp17amg"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap45glafj9fdifja9qeu1gr', 1, 'line', '2026-12-26T12:10:49.385Z', '01kap45g7j9b2ccuhtbvp17amg', 'create', NULL, '{"order":[null,"01kap45glafj9faenma9ppjdd9"],"quantity":[null,1],"price":[null,"1.00"]}', '01kap45glafj9faenma9ppjdd9', 1, 2);
INSERT INTO public._history VALUES ('01kap45glafj9faenma9ppjdd9', 2, 'order', '2026-12-26T12:10:49.401Z', '01kap45g7j9b2ccuhtbvp17amg', 'delete', NULL, '{}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap45glafj9fdifja9qeu1gr', 2, 'line', '2026-12-26T12:10:49.401Z', '01kap45g7j9b2ccuhtbvp17amg', 'delete', NULL, '{}', '01kap45glafj9faenma9ppjdd9', 2, 2);
INSERT INTO public._history VALUES ('01kap45gdj2vkijtmitetrdv4p', 3, 'order', '2026-12-26T12:10:49.416Z', '01kap45g7j9b2ccuhtbvp17amg', 'action', 'send', '{"status":["open","sent"]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap45gkc4j6etmdeu58gsv0r', 2, 'order', '2026-12-26T12:10:49.446Z', NULL, 'action', 'hurry', '{"urgent":[null,true]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap45gkt03jh7nk2gan5to3q', 2, 'order', '2026-12-26T12:10:49.452Z', NULL, 'action', 'hurry', '{"urgent":[null,true]}', NULL, NULL, 2);
INSERT INTO public._history VALUES ('01kap45gq07qniqcorjmr7sre6', 1, 'user', '2026-12-26T12:10:49.536Z', NULL, 'create', NULL, '{"name":[null,"Careful"],"email":[null,"careful@example.com"],"active":[null,true]}', NULL, NULL, 2);


--
-- Data for Name: _identities; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: _marks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._marks VALUES ('tick of order.hurry', '2026-12-26T12:10:48.941Z');
INSERT INTO public._marks VALUES ('webhook secret', 'whsec_noYyNEqA70TCu2N7D3tCRU9zdinB5hlPNX7IboXfkhQ=');


--
-- Data for Name: _ninefold; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._ninefold VALUES (1);


--
-- Data for Name: _notices; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._notices VALUES ('01kap45gmf3ua8aqe590mccudu', '01kap45g90emo0c2qbk9sh9bbs', 'O-0001 was sent.', '2026-12-26T12:10:49.416Z', 'order', '01kap45gdj2vkijtmitetrdv4p', NULL);


--
-- Data for Name: _outbox; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._outbox VALUES ('01kap45gmifao6gc7a18sek0fk', 'webhook', 'tell', '{"number":"O-0001"}', NULL, 'pending', 1, '2026-12-26T12:10:49.416Z', '2026-12-26T12:10:50.917Z', 'RECEIVER is not set to an http or https address.');


--
-- Data for Name: _passwords; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._passwords VALUES ('01kap45g90emo0c2qbk9sh9bbs', '$argon2id$v=19$m=19456,t=2,p=1$0M+TEig6haqALjtFWkqaQA$aNRDDwi58bZnd909LOpu9o+FQvj6TpbDJWzn4s8707Y');
INSERT INTO public._passwords VALUES ('01kap45gq07qniqcorjmr7sre6', '$argon2id$v=19$m=19456,t=2,p=1$yl/THB/rlYBQXAm3Rp0neA$KtVH2laE1K8vaHaRYLjq7giCCiWk61+1/6hFuAoAqEI');


--
-- Data for Name: _replies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._replies VALUES ('c91a6846c331618140f7aeee9c0d527beab132285a192f094237b663664d5d00', 'c0cec00afc6f68b67388d1e63809fcd89d3c643f5c4b5bce1129f8af901922e7', '[{"status":201,"body":{"id":"01kap45gak53pu5e7t1q01me48","code":"C0","name":"Müller & Söhne","version":1,"created_at":"2026-12-26T12:10:49.043Z","created_by":"01kap45g7j9b2ccuhtbvp17amg","updated_at":"2026-12-26T12:10:49.043Z","updated_by":"01kap45g7j9b2ccuhtbvp17amg"}}]', '2026-12-26T12:10:49.043Z');


--
-- Data for Name: _second_factors; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._second_factors VALUES ('01kap45gq07qniqcorjmr7sre6', 'QFBECC56DTRVQNJI3LF6VDVJYFYJ5I63', '2026-12-26T12:10:49.593Z', 59942901, '["ed0c36c1bb9d6764cf949dc18e3fc3fffa0151b436db5490041a8a4ea71e1ad3","fda2a69d534f8bf08f1571e40f6ec3d3e56353b9c50f6722b5577b24ec2aebf5","5d6d8ca7c2c78dc590f6a170919be5967129e4a38920858543ad11453f4f8991","9e250446cfd78a7bbb764f570e52e29387027cceaded8d667ac17c4715942f1d","7559274aa309fa3d160bb53e97862def1c08f4fa9a0c5c9b2f4587dac05ff149","f72143586d134497669ee5a54c6f1b93f519d011a4b211b13cc0b0fc204aeb58","a67591be5cd788418aabcf08a2b842e6ab78daac0b03f5ef4ea8b0cc89574e25","bc18801450b234658e9a5e753682a35f85a079eed9e1efd21e0e3e1d2eb159ff","cff6d7013e179ba298621c557cebf496692996e3ebbfa19482185df4a8cdf049","d3f584e1df13c3c0e2096271efa66b0e6a1ef1230bf9f78061e509ec84b16796"]');


--
-- Data for Name: _secrets; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._secrets VALUES ('ebe90caf5c0c0510dd92f1445b3ef18c4c55982e1f4b5a5478c87d1a4980b4d3', '01kap45g877cugre3jh82l09p8', 'token', '01kap45g7j9b2ccuhtbvp17amg', 'test', '2026-12-26T12:10:48.966Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('0c0e286252e225414c78d48382bcfd80f097b8d8b643db13cde2a7839ccc27bc', '01kap45g9bc65jk763ekkgsgq6', 'token', '01kap45g90emo0c2qbk9sh9bbs', 'test', '2026-12-26T12:10:49.003Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('62533297b83d2507b9c7515e5f39ed048d0a350ba92c6f017b9d5470cd7b48fb', '01kap45g9oa2lt7729i60cvln1', 'token', '01kap45g9ebdokl2afu75fctlk', 'test', '2026-12-26T12:10:49.016Z', NULL, NULL);
INSERT INTO public._secrets VALUES ('aa820a133b32dee5a404bb26591d75579de1a2f7af361d323a7a75641878ef9a', '01kap45gpac048rvtvngum6u4q', 'sign_in', '01kap45g90emo0c2qbk9sh9bbs', 'node', '2026-12-26T12:10:49.514Z', '2027-01-25T12:10:49.514Z', '127.0.0.1');
INSERT INTO public._secrets VALUES ('6f7e6c5865e10963030bd5043e6d347880795f48b7c64da7c1a8863d27469157', '01kap45gqcffj0s711abin80dq', 'token', '01kap45gq07qniqcorjmr7sre6', 'test', '2026-12-26T12:10:49.547Z', NULL, NULL);


--
-- Data for Name: _sequences; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._sequences VALUES ('order', 'number', 'O-{0000}', 4);


--
-- Data for Name: _timer_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._timer_runs VALUES ('01kap45gn2aj75nm6tmea82ai0', 'order.hurry', '2026-12-26T12:10:49.442Z', '2026-12-26T12:10:49.456Z', 2, 0, '[]');


--
-- Data for Name: _uploads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._uploads VALUES ('01kap45gb23g9hn4venjgbhotl', '01kap45g7j9b2ccuhtbvp17amg', 'rows.csv', 43, '2026-12-26T12:10:49.060Z');


--
-- Data for Name: _views; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._views VALUES ('01kap45gnubch69sqqrn2njls4', '01kap45g7j9b2ccuhtbvp17amg', 'order', NULL, 'Shared: true', 1, 'sort=-due');
INSERT INTO public._views VALUES ('01kap45go43jndf5t9qv5udtrk', '01kap45g7j9b2ccuhtbvp17amg', 'order', NULL, 'Shared: false', 0, 'sort=-due');


--
-- Data for Name: customer; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.customer VALUES ('01kap45gak53pu5e7t1q01me48', 'C0', 'Müller & Söhne', 1, '2026-12-26 12:10:49.043+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.043+00', '01kap45g7j9b2ccuhtbvp17amg', NULL, NULL);
INSERT INTO public.customer VALUES ('01kap45gc1atsjslv0kgeq300v', 'C1', 'Harbour Works', 1, '2026-12-26 12:10:49.088+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.088+00', '01kap45g7j9b2ccuhtbvp17amg', NULL, NULL);
INSERT INTO public.customer VALUES ('01kap45gc1atsk0upgkgillg8a', 'C2', '東京商事', 1, '2026-12-26 12:10:49.088+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.088+00', '01kap45g7j9b2ccuhtbvp17amg', NULL, NULL);


--
-- Data for Name: line; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.line VALUES ('01kap45gdj2vkj7d6etevjobue', '01kap45gdj2vkijtmitetrdv4p', 3, 10.05, 2, '2026-12-26 12:10:49.139+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.183+00', '01kap45g7j9b2ccuhtbvp17amg', NULL, NULL);
INSERT INTO public.line VALUES ('01kap45glafj9fdifja9qeu1gr', '01kap45glafj9faenma9ppjdd9', 1, 1.00, 2, '2026-12-26 12:10:49.385+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.401+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.401+00', '01kap45glafj9faenma9ppjdd9');
INSERT INTO public.line VALUES ('01kap45gdk7lpjjhacpsklp1f3', '01kap45gdj2vkijtmitetrdv4p', 0, 0.00, 2, '2026-12-26 12:10:49.139+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.183+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.183+00', '01kap45gdk7lpjjhacpsklp1f3');


--
-- Data for Name: order; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."order" VALUES ('01kap45glafj9faenma9ppjdd9', 'Mistake', 'O-0004', 'open', NULL, '01kap45g7j9b2ccuhtbvp17amg', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 12:10:49.385+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.401+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.401+00', '01kap45glafj9faenma9ppjdd9');
INSERT INTO public."order" VALUES ('01kap45gdj2vkijtmitetrdv4p', 'Harbour cranes', 'O-0001', 'sent', '01kap45gak53pu5e7t1q01me48', '01kap45g90emo0c2qbk9sh9bbs', 'Line
break   "😀" \ ''', 'desk@example.com', -99999999999999.9999, false, '0001-01-01', '2026-03-01 08:30:00.123+00', '23:59:00', 'large', '["a", "b"]', '01kap45gek4kf0os93au7lqu3s', '["01kap45gcr313s0640f5h1nfpo", "01kap45gd74ar2plg29vq3gekh"]', 3, '2026-12-26 12:10:49.139+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.416+00', '01kap45g7j9b2ccuhtbvp17amg', NULL, NULL);
INSERT INTO public."order" VALUES ('01kap45gkc4j6etmdeu58gsv0r', 'Rope', 'O-0002', 'open', NULL, '01kap45g90emo0c2qbk9sh9bbs', NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 12:10:49.356+00', '01kap45g90emo0c2qbk9sh9bbs', '2026-12-26 12:10:49.446+00', NULL, NULL, NULL);
INSERT INTO public."order" VALUES ('01kap45gkt03jh7nk2gan5to3q', 'Hidden from the clerk', 'O-0003', 'open', NULL, '01kap45g7j9b2ccuhtbvp17amg', NULL, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '2026-12-26 12:10:49.373+00', '01kap45g7j9b2ccuhtbvp17amg', '2026-12-26 12:10:49.452+00', NULL, NULL, NULL);


--
-- Data for Name: user; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."user" VALUES ('01kap45g7j9b2ccuhtbvp17amg', 'Admin', 'admin@example.com', '["admin"]', true, 1, '2026-12-26 12:10:48.947+00', NULL, '2026-12-26 12:10:48.947+00', NULL, NULL, NULL);
INSERT INTO public."user" VALUES ('01kap45g90emo0c2qbk9sh9bbs', 'Clerk', 'clerk@example.com', '["clerk"]', true, 1, '2026-12-26 12:10:48.992+00', NULL, '2026-12-26 12:10:48.992+00', NULL, NULL, NULL);
INSERT INTO public."user" VALUES ('01kap45g9ebdokl2afu75fctlk', 'Gone', 'gone@example.com', '["clerk"]', false, 2, '2026-12-26 12:10:49.006+00', NULL, '2026-12-26 12:10:49.029+00', '01kap45g7j9b2ccuhtbvp17amg', NULL, NULL);
INSERT INTO public."user" VALUES ('01kap45gq07qniqcorjmr7sre6', 'Careful', 'careful@example.com', NULL, true, 1, '2026-12-26 12:10:49.536+00', NULL, '2026-12-26 12:10:49.536+00', NULL, NULL, NULL);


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


