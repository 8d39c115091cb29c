-- What operators have assigned, dismissed, moved or merged, with all that undoing it takes.
CREATE TABLE operations (
  tenant_id bigint NOT NULL,
  id bigint NOT NULL,
  kind text NOT NULL CHECK (kind IN ('assign', 'dismiss', 'move', 'merge')),
  details jsonb NOT NULL,
  done_by text NOT NULL,
  done_at timestamptz NOT NULL,
  undone_by text,
  undone_at timestamptz,
  PRIMARY KEY (tenant_id, id)
);
