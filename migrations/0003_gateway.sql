-- The built-in chat. `external_id` is the poster's id for a message in, and the effect's key for
-- one out, so that neither can be stored twice.
CREATE TABLE chat_messages (
  tenant_id bigint NOT NULL,
  group_name text NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  direction text NOT NULL CHECK (direction IN ('in', 'out')),
  external_id text NOT NULL,
  sender text NOT NULL,
  text text NOT NULL,
  photos jsonb NOT NULL,
  posted_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, group_name, id),
  UNIQUE (tenant_id, group_name, direction, external_id)
);
