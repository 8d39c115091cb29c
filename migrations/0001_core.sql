-- The base: ids, nodes and the committer's version check.

CREATE SEQUENCE id_blocks;
CREATE SEQUENCE node_numbers AS integer;

-- A node is alive while its session holds this lock. It needs no writes while idle, and lapses the
-- moment that the process dies.
CREATE FUNCTION become_node() RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
  number integer := nextval('node_numbers');
BEGIN
  PERFORM pg_advisory_lock(7001, number);
  RETURN number;
END $$;

CREATE FUNCTION live_nodes() RETURNS SETOF integer LANGUAGE sql STABLE AS $$
  SELECT objid::integer FROM pg_locks
  WHERE locktype = 'advisory' AND classid = 7001 AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
$$;

CREATE FUNCTION require_rows(touched bigint, wanted integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF touched <> wanted THEN
    RAISE serialization_failure USING MESSAGE = 'a row changed after it was read';
  END IF;
END $$;

CREATE FUNCTION unix_ms(moment timestamptz) RETURNS bigint LANGUAGE sql STABLE
RETURN (extract(epoch FROM moment) * 1000)::bigint;

-- The records.

CREATE TABLE tenants (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name text NOT NULL UNIQUE
);

-- Immutable versions of what a tenant runs. Revisions count through all of a tenant's documents, so
-- one number pins the version of each.
CREATE TABLE documents (
  tenant_id bigint NOT NULL REFERENCES tenants,
  revision bigint NOT NULL,
  kind text NOT NULL,
  name text NOT NULL,
  version bigint NOT NULL,
  body text NOT NULL,
  -- Null for what ships with the program.
  published_by text,
  published_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, revision)
);
CREATE INDEX ON documents (tenant_id, kind, name, revision);

-- A row with `same_as` is a confirmed alias. Its cases keep its id, so that it can be undone.
CREATE TABLE customers (
  tenant_id bigint NOT NULL REFERENCES tenants,
  id bigint GENERATED ALWAYS AS IDENTITY,
  name text NOT NULL,
  folded_name text NOT NULL,
  name_key text NOT NULL,
  same_as bigint,
  preferences jsonb NOT NULL,
  PRIMARY KEY (tenant_id, id),
  UNIQUE (tenant_id, folded_name, name_key)
);

CREATE FUNCTION true_customer(tenant bigint, customer bigint) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT coalesce(same_as, id) FROM customers WHERE tenant_id = tenant AND id = customer);
END $$;

CREATE TABLE drivers (
  tenant_id bigint NOT NULL REFERENCES tenants,
  id bigint GENERATED ALWAYS AS IDENTITY,
  name_key text NOT NULL,
  folded_name text NOT NULL,
  name text NOT NULL,
  plate text NOT NULL,
  PRIMARY KEY (tenant_id, name_key)
);
CREATE INDEX ON drivers (folded_name);

CREATE TABLE trucks (
  tenant_id bigint NOT NULL REFERENCES tenants,
  id bigint GENERATED ALWAYS AS IDENTITY,
  plate text NOT NULL,
  is_trailer boolean NOT NULL,
  PRIMARY KEY (tenant_id, plate)
);

CREATE TABLE senders (
  tenant_id bigint NOT NULL REFERENCES tenants,
  id bigint GENERATED ALWAYS AS IDENTITY,
  channel text NOT NULL,
  sender text NOT NULL,
  driver text,
  user_name text,
  PRIMARY KEY (tenant_id, channel, sender),
  FOREIGN KEY (tenant_id, driver) REFERENCES drivers ON DELETE SET NULL (driver)
);

CREATE TABLE groups (
  tenant_id bigint NOT NULL REFERENCES tenants,
  channel text NOT NULL,
  name text NOT NULL,
  purpose text NOT NULL CHECK (purpose IN ('drivers', 'office', 'customer')),
  customer_id bigint CHECK ((customer_id IS NOT NULL) = (purpose = 'customer')),
  language text NOT NULL,
  anyone_drives boolean NOT NULL,
  live boolean NOT NULL,
  bound_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant_id, channel, name),
  UNIQUE (tenant_id, customer_id),
  FOREIGN KEY (tenant_id, customer_id) REFERENCES customers
);

-- A case shares its id with its unit, whose version guards every row below. History that
-- was imported closed has no unit.

CREATE TABLE cases (
  tenant_id bigint NOT NULL,
  id bigint NOT NULL,
  reference text NOT NULL,
  customer_id bigint NOT NULL,
  direction text NOT NULL CHECK (direction IN ('export', 'import')),
  open boolean NOT NULL,
  opened_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, id)
);
CREATE INDEX ON cases (customer_id) WHERE open;

-- Every number that finds a case, in upper case with no separators.
CREATE TABLE case_references (
  tenant_id bigint NOT NULL,
  reference text NOT NULL,
  case_id bigint NOT NULL,
  PRIMARY KEY (tenant_id, reference)
);
CREATE INDEX ON case_references (case_id);

CREATE TABLE moves (
  tenant_id bigint NOT NULL,
  case_id bigint NOT NULL,
  id bigint NOT NULL,
  booked_type text NOT NULL,
  PRIMARY KEY (tenant_id, case_id, id)
);

-- Append only: a move's latest fact of a name supersedes the earlier ones. Move 0 is the whole case.
CREATE TABLE facts (
  tenant_id bigint NOT NULL,
  case_id bigint NOT NULL,
  move_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  name text NOT NULL,
  value text NOT NULL,
  sources jsonb NOT NULL,
  producer text NOT NULL,
  checks jsonb NOT NULL,
  approver text,
  happened_at timestamptz NOT NULL,
  recorded_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, case_id, move_id, id)
);

-- Rules across cases: a container or a seal is on one open move at most.
CREATE TABLE claims (
  tenant_id bigint NOT NULL,
  name text NOT NULL,
  value text NOT NULL,
  case_id bigint NOT NULL,
  move_id bigint NOT NULL,
  PRIMARY KEY (value, name, tenant_id)
);
-- People drop a seal's prefix, so claims are looked up without it.
CREATE FUNCTION past_letters(value text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN ltrim(value, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ');
CREATE INDEX ON claims (past_letters(value), tenant_id);

-- Finds the moves of open cases by the folded value of some facts: see core/records/cases.cpp.
CREATE TABLE open_facts (
  tenant_id bigint NOT NULL,
  name text NOT NULL,
  value text NOT NULL,
  case_id bigint NOT NULL,
  move_id bigint NOT NULL,
  PRIMARY KEY (name, value, tenant_id, case_id, move_id)
);

-- Append only, in whole VND.
CREATE TABLE ledger (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  key text NOT NULL,
  kind text NOT NULL CHECK (kind IN
    ('claimed', 'freight', 'extra', 'on_behalf', 'own_cost', 'debit_note', 'payment')),
  amount bigint NOT NULL,
  name text NOT NULL,
  case_id bigint,
  move_id bigint,
  customer_id bigint,
  sources jsonb NOT NULL,
  approver text,
  recorded_at timestamptz NOT NULL,
  turn text,
  PRIMARY KEY (tenant_id, id),
  UNIQUE (key, tenant_id)
);
CREATE UNIQUE INDEX ON ledger (turn) WHERE turn IS NOT NULL;
CREATE INDEX ON ledger (case_id, id);
CREATE INDEX ON ledger (tenant_id, kind) WHERE case_id IS NULL;

-- The file itself is in the evidence store. Once read, it has a reading or a problem.
CREATE TABLE evidence (
  tenant_id bigint NOT NULL,
  hash text NOT NULL,
  bytes bigint NOT NULL,
  reading text,
  problem text,
  -- Set by a node that reads no photos itself. Until then, the node that took it has it.
  wanted_from timestamptz,
  PRIMARY KEY (tenant_id, hash)
);
CREATE INDEX ON evidence (wanted_from) WHERE wanted_from IS NOT NULL;

-- The subject is an activation's key in `unit_id`, or else an outbox row or, if negative, a
-- channel session or a connector.
CREATE TABLE incidents (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  unit_id bigint,
  subject bigint NOT NULL,
  case_id bigint,
  role text NOT NULL,
  cause text NOT NULL,
  raised_at timestamptz NOT NULL,
  resolved_at timestamptz,
  PRIMARY KEY (tenant_id, id)
);
CREATE INDEX ON incidents (tenant_id, subject) WHERE resolved_at IS NULL;

-- The mail.

-- A row stays until intake has stored its Message Event.
CREATE TABLE inbox (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  tenant_id bigint NOT NULL,
  channel text NOT NULL,
  envelope text NOT NULL,
  received_at timestamptz NOT NULL
);

-- Gives a table that is partitioned by time its partition for a month, such as history_2027_03.
CREATE FUNCTION add_month(parent text, moment timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  first timestamptz := date_trunc('month', moment);
  name text := parent || to_char(first, '_YYYY_MM');
BEGIN
  IF to_regclass(name) IS NOT NULL THEN RETURN; END IF;
  SET LOCAL lock_timeout = '500ms';
  EXECUTE format('CREATE TABLE %I PARTITION OF %I FOR VALUES FROM (%L) TO (%L)',
                 name, parent, first, first + interval '1 month');
EXCEPTION
  -- The month's rows are in the default partition already, another node was quicker, or the table
  -- is busy and tomorrow will do.
  WHEN check_violation OR unique_violation OR duplicate_table OR lock_not_available THEN NULL;
END $$;

CREATE TABLE events (
  tenant_id bigint NOT NULL,
  case_id bigint NOT NULL,
  sequence integer NOT NULL,
  type text NOT NULL,
  version smallint NOT NULL,
  reference text NOT NULL,
  cause text NOT NULL,
  data text NOT NULL,
  happened_at timestamptz NOT NULL,
  -- Lets a reader stay below its snapshot's xmin, and so never skip a late commit.
  transaction_id xid8 NOT NULL DEFAULT pg_current_xact_id()
) PARTITION BY RANGE (happened_at);
CREATE INDEX ON events (tenant_id, case_id, sequence);
-- It leads with the transaction so that no look-up by case is ever planned on it.
CREATE INDEX ON events (transaction_id, case_id, sequence);
-- Takes what is written in a month that has no partition, as after a jump of the clock.
CREATE TABLE events_other PARTITION OF events DEFAULT;

CREATE TABLE outbox (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  key text NOT NULL,
  case_id bigint,
  role text NOT NULL,
  destination text NOT NULL,
  address text NOT NULL,
  payload jsonb NOT NULL,
  created_at timestamptz NOT NULL,
  state text NOT NULL DEFAULT 'pending'
    CHECK (state IN ('pending', 'sending', 'sent', 'failed', 'dead', 'unknown', 'watched')),
  attempts integer NOT NULL DEFAULT 0,
  retry_at timestamptz,
  node integer,
  problem text,
  -- The destination's id for the last try that it told us of.
  receipt text,
  -- The effect that this one was split from, whose place in line it shares.
  piece_of bigint,
  PRIMARY KEY (tenant_id, id),
  UNIQUE (tenant_id, key)
);
CREATE INDEX ON outbox (tenant_id, case_id);
CREATE INDEX ON outbox (destination, tenant_id, address, coalesce(piece_of, id), id)
  WHERE state IN ('pending', 'sending', 'failed');

CREATE FUNCTION is_watch_only(tenant bigint, destination text, address text) RETURNS boolean
LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM groups
               WHERE (tenant_id, channel, name) = (tenant, destination, address) AND NOT live);

CREATE TABLE outbox_pauses (
  tenant_id bigint PRIMARY KEY REFERENCES tenants,
  paused_by text NOT NULL,
  paused_at timestamptz NOT NULL
);

-- When each key may next be used.
CREATE TABLE rate_limits (
  tenant_id bigint NOT NULL,
  key text NOT NULL,
  free_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, key)
);
