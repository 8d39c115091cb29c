-- A root instance with all that it has called. Every command raises its version, which guards the
-- unit's rows in the other tables too.
CREATE TABLE units (
  tenant_id bigint NOT NULL,
  id bigint NOT NULL,
  is_case boolean NOT NULL,
  process text NOT NULL,
  business_id text,
  -- The correlation key of the message that started it, for as long as it runs.
  start_key text,
  started_at timestamptz NOT NULL,
  -- The revision of the tenant's documents that it runs on.
  revision bigint NOT NULL,
  version integer NOT NULL,
  status text NOT NULL CHECK (status IN ('active', 'suspended', 'completed', 'cancelled')),
  -- Text, not jsonb: the database never looks inside, and parsing it would cost every commit.
  state text NOT NULL,
  -- The node that has its jobs or its unfinished work in hand.
  node integer,
  PRIMARY KEY (tenant_id, id)
) WITH (fillfactor = 45);
CREATE INDEX ON units (node) WHERE node IS NOT NULL;
CREATE UNIQUE INDEX ON units (tenant_id, business_id, process) WHERE business_id IS NOT NULL;
CREATE UNIQUE INDEX ON units (tenant_id, process, start_key) WHERE start_key IS NOT NULL;

-- The rest of a unit's state: an iteration of the multi-instance `loop` or, for 0, a large value.
CREATE TABLE unit_parts (
  tenant_id bigint NOT NULL,
  unit_id bigint NOT NULL,
  number bigint NOT NULL,
  loop bigint NOT NULL,
  text text NOT NULL,
  PRIMARY KEY (tenant_id, unit_id, number)
);
-- It leads with the loop so that no look-up by number is ever planned on it.
CREATE INDEX ON unit_parts (loop, unit_id, number);

-- Puts subscriptions and publications in one order, which a clock cannot.
CREATE SEQUENCE positions;

-- What units wait for. Unit 0 holds the start events of each process's latest version.
CREATE TABLE subscriptions (
  tenant_id bigint NOT NULL,
  unit_id bigint NOT NULL,
  id bigint NOT NULL,
  process text NOT NULL,
  type text NOT NULL,
  name text,
  correlation_key text NOT NULL,
  due_at timestamptz,
  opened_at timestamptz NOT NULL,
  -- Not yet matched against the publications that were waiting.
  fresh boolean NOT NULL,
  position bigint NOT NULL DEFAULT nextval('positions'),
  -- For a start event, the whole subscription, since no unit's state has it.
  detail text,
  PRIMARY KEY (tenant_id, unit_id, id)
);
CREATE INDEX ON subscriptions (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ON subscriptions (name, correlation_key, tenant_id) WHERE name IS NOT NULL;
CREATE INDEX ON subscriptions (position) WHERE fresh;

-- Messages and signals on their way, kept until they expire.
CREATE TABLE publications (
  tenant_id bigint NOT NULL,
  position bigint PRIMARY KEY DEFAULT nextval('positions'),
  type text NOT NULL,
  name text NOT NULL,
  correlation_key text NOT NULL,
  variables text NOT NULL,
  expires_at timestamptz NOT NULL,
  message_id text,
  -- A signal has reached the unit that threw it already.
  origin bigint NOT NULL,
  hops integer NOT NULL,
  -- Above 0 while it must be matched again. A count, so that a request made meanwhile is not lost.
  looks integer NOT NULL DEFAULT 1,
  UNIQUE (name, correlation_key, tenant_id, message_id)
);
CREATE INDEX ON publications (position) WHERE looks > 0;
CREATE INDEX ON publications (expires_at);

-- A message reaches each process once, and a signal each subscription.
CREATE TABLE receipts (
  publication bigint NOT NULL REFERENCES publications ON DELETE CASCADE,
  receiver text NOT NULL,
  PRIMARY KEY (publication, receiver)
);

-- One row for each unit and commit: a JSON list of [what, key, element, detail].
CREATE TABLE history (
  tenant_id bigint NOT NULL,
  unit_id bigint NOT NULL,
  version integer NOT NULL,
  written_at timestamptz NOT NULL,
  records text NOT NULL
) PARTITION BY RANGE (written_at);
CREATE INDEX ON history (tenant_id, unit_id, version);
-- Takes what is written in a month that has no partition, as after a jump of the clock.
CREATE TABLE history_other PARTITION OF history DEFAULT;

-- Jobs for outside workers. A row lives while its token waits for one.
CREATE TABLE jobs (
  tenant_id bigint NOT NULL,
  id bigint PRIMARY KEY,
  type text NOT NULL,
  role text NOT NULL,
  -- When a worker may have it, in Unix milliseconds: since it was made, or once its lock lapses.
  free_at bigint NOT NULL,
  retries integer NOT NULL,
  job text NOT NULL
);
CREATE INDEX ON jobs (type, tenant_id, free_at);

-- Jobs that a worker has failed with no retry left, until their incidents are resolved.
CREATE TABLE failed_jobs (
  tenant_id bigint NOT NULL,
  id bigint PRIMARY KEY,
  unit_id bigint NOT NULL,
  key bigint NOT NULL,
  retries integer NOT NULL
);
CREATE INDEX ON failed_jobs (unit_id, key);

CREATE TABLE human_tasks (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  unit_id bigint NOT NULL,
  key bigint NOT NULL,
  case_id bigint,
  type text NOT NULL,
  name text NOT NULL,
  role text NOT NULL,
  variables jsonb NOT NULL,
  form jsonb NOT NULL,
  due_at timestamptz,
  opened_at timestamptz NOT NULL,
  state text NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'completed', 'cancelled')),
  assignee text,
  -- The last answer and who gave it; and why a listener refused it, if one did.
  answer jsonb,
  answered_by text,
  refusal text,
  closed_at timestamptz,
  PRIMARY KEY (tenant_id, id)
);
CREATE INDEX ON human_tasks (unit_id, key);
CREATE INDEX ON human_tasks (state, tenant_id, id);
CREATE INDEX ON human_tasks (assignee, tenant_id) WHERE closed_at IS NULL AND assignee IS NOT NULL;
