-- Message Events.
CREATE TABLE messages (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  channel text NOT NULL,
  group_name text NOT NULL,
  external_id text NOT NULL,
  sender text NOT NULL,
  text text NOT NULL,
  photos jsonb NOT NULL,
  sender_name text NOT NULL,
  quoted text NOT NULL,
  amends text NOT NULL,
  recalls boolean NOT NULL,
  received_at timestamptz NOT NULL,
  state text NOT NULL DEFAULT 'received'
    CHECK (state IN ('received', 'reading', 'matched', 'unmatched', 'ignored')),
  reason text,
  case_id bigint,
  -- What would give an unmatched message another try.
  awaits jsonb NOT NULL DEFAULT '[]',
  decisions jsonb NOT NULL DEFAULT '[]',
  -- The instance that asks people about it.
  unit_id bigint,
  version integer NOT NULL DEFAULT 0,
  taken_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, id),
  UNIQUE (tenant_id, channel, group_name, external_id)
);
CREATE INDEX ON messages (id) WHERE state IN ('received', 'reading');
CREATE INDEX ON messages (tenant_id, id) WHERE state = 'unmatched';
CREATE INDEX ON messages (tenant_id, case_id) WHERE case_id IS NOT NULL;
-- For a message that is about several cases.
CREATE INDEX ON messages USING gin (decisions jsonb_path_ops) WHERE jsonb_array_length(decisions) > 1;
CREATE INDEX ON messages (tenant_id, channel, group_name, sender, id);
