-- The built-in sheet. A row's id is its move's.
CREATE TABLE sheet_rows (
  tenant_id bigint NOT NULL,
  id bigint NOT NULL,
  cells jsonb NOT NULL,
  updated_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, id)
);
CREATE INDEX ON sheet_rows (tenant_id, (cells ->> 'booking'));
