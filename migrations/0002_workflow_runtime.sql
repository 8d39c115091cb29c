-- A root instance with all that it has called, in one row. Every command raises its version.
CREATE TABLE units (
  tenant_id bigint NOT NULL,
  id bigint NOT NULL,
  is_case boolean NOT NULL,
  -- The revision of the tenant's documents that the unit runs on.
  revision bigint NOT NULL,
  version integer NOT NULL,
  -- Text, not jsonb: the database never looks inside, and parsing it would cost every commit.
  state text NOT NULL,
  -- The node that has its jobs in hand.
  node integer,
  wake_at timestamptz,
  PRIMARY KEY (tenant_id, id)
) WITH (fillfactor = 45);
CREATE INDEX ON units (node) WHERE node IS NOT NULL;
CREATE INDEX ON units (wake_at) WHERE wake_at IS NOT NULL;

-- One row for each unit and commit: a JSON list of [what, key, element, detail].
CREATE TABLE history (
  tenant_id bigint NOT NULL,
  unit_id bigint NOT NULL,
  version integer NOT NULL,
  written_at timestamptz NOT NULL,
  records text NOT NULL
) PARTITION BY RANGE (written_at);
CREATE INDEX ON history (tenant_id, unit_id);
-- Takes what is written in a month that has no partition, as after a jump of the clock.
CREATE TABLE history_other PARTITION OF history DEFAULT;

CREATE FUNCTION add_history_month(moment timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  first timestamptz := date_trunc('month', moment);
BEGIN
  EXECUTE format(
    'CREATE TABLE IF NOT EXISTS %I PARTITION OF history FOR VALUES FROM (%L) TO (%L)',
    to_char(first, '"history_"YYYY_MM'), first, first + interval '1 month');
EXCEPTION
  -- The month's rows are in history_other already, or another node was quicker.
  WHEN check_violation OR unique_violation OR duplicate_table THEN NULL;
END $$;

CREATE TABLE human_tasks (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  unit_id bigint NOT NULL,
  key bigint NOT NULL,
  case_id bigint,
  type text NOT NULL,
  role text NOT NULL,
  variables jsonb NOT NULL,
  opened_at timestamptz NOT NULL,
  state text NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'completed', 'cancelled')),
  closed_at timestamptz,
  completed_by text,
  answer jsonb,
  PRIMARY KEY (tenant_id, id)
);
CREATE INDEX ON human_tasks (tenant_id, unit_id, key);
CREATE INDEX ON human_tasks (tenant_id, state, id);
