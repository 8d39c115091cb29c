-- See core/records/links.hpp. The ids lie above any channel session's, since both are the subjects
-- of incidents.
CREATE TABLE links (
  tenant_id bigint NOT NULL REFERENCES tenants,
  id bigint GENERATED ALWAYS AS IDENTITY (START WITH 1000000000) UNIQUE,
  name text NOT NULL,
  kind text NOT NULL,
  hook text NOT NULL UNIQUE,
  settings text NOT NULL,
  version bigint NOT NULL DEFAULT 1,
  created_at timestamptz NOT NULL,
  -- The node that does its background work.
  node integer,
  problem text,
  failing_since timestamptz,
  PRIMARY KEY (tenant_id, name)
);

-- The audit of calls to the outside. It holds no address, header or body.
CREATE TABLE connector_calls (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  connector text NOT NULL,
  action text NOT NULL,
  role text NOT NULL,
  task text NOT NULL,
  called_at timestamptz NOT NULL,
  took_ms integer NOT NULL,
  problem text
) PARTITION BY RANGE (called_at);
CREATE INDEX ON connector_calls (tenant_id, id);
CREATE TABLE connector_calls_other PARTITION OF connector_calls DEFAULT;

-- By the day in UTC. Costs are in millionths of the currency that a profile's prices are in.
CREATE TABLE model_usage (
  tenant_id bigint NOT NULL,
  day date NOT NULL,
  profile text NOT NULL,
  role text NOT NULL,
  task text NOT NULL,
  calls bigint NOT NULL,
  failures bigint NOT NULL,
  took_ms bigint NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  cost bigint NOT NULL,
  PRIMARY KEY (tenant_id, day, profile, role, task)
);

-- How far each subscription has read the events.
CREATE TABLE feed_positions (
  link bigint PRIMARY KEY REFERENCES links (id) ON DELETE CASCADE,
  transaction_id xid8 NOT NULL,
  case_id bigint NOT NULL DEFAULT 0,
  sequence integer NOT NULL DEFAULT 0,
  -- After a replay, the time that it goes back to.
  not_before timestamptz NOT NULL DEFAULT '-infinity'
);

-- The events that it has read and not yet delivered.
CREATE TABLE feed_items (
  link bigint NOT NULL REFERENCES links (id) ON DELETE CASCADE,
  case_id bigint NOT NULL,
  sequence integer NOT NULL,
  event text NOT NULL,
  happened_at timestamptz NOT NULL,
  attempts integer NOT NULL DEFAULT 0,
  -- Until then it is in a subscriber's hands or waits for a retry, and holds up its case.
  held_until timestamptz,
  problem text,
  PRIMARY KEY (link, case_id, sequence)
);

CREATE TABLE dead_letters (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  link bigint NOT NULL REFERENCES links (id) ON DELETE CASCADE,
  case_id bigint NOT NULL,
  sequence integer NOT NULL,
  event text NOT NULL,
  happened_at timestamptz NOT NULL,
  problem text NOT NULL,
  PRIMARY KEY (link, id)
);

-- What is known of each of a firm's own sheets: see orchestrator/sheets/.
CREATE TABLE sheet_states (
  link bigint PRIMARY KEY REFERENCES links (id) ON DELETE CASCADE,
  -- The writes that have not been read back, with the cells as they were.
  flight text,
  -- What the last reading found, for operators.
  report text NOT NULL DEFAULT '{}'
);

CREATE TABLE sheet_bookings (
  link bigint NOT NULL REFERENCES links (id) ON DELETE CASCADE,
  tenant_id bigint NOT NULL,
  reference text NOT NULL,
  digest text NOT NULL,
  boxes text NOT NULL,
  PRIMARY KEY (reference, link)
);

CREATE TABLE sheet_cases (
  link bigint NOT NULL REFERENCES links (id) ON DELETE CASCADE,
  case_id bigint NOT NULL,
  memory text NOT NULL,
  PRIMARY KEY (link, case_id)
);
