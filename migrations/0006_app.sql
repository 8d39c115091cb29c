-- A JSON value as an id, or null: a process may keep anything in its variables.
CREATE FUNCTION as_id(value jsonb) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN CASE WHEN value::text ~ '^\d{1,18}$' THEN value::text::bigint END;

-- Where a role is told of its work. Each is a group's name, or "session:address" for e-mail.
CREATE TABLE alert_routes (
  tenant_id bigint NOT NULL REFERENCES tenants,
  role text NOT NULL,
  target text NOT NULL,
  fallback text,
  PRIMARY KEY (tenant_id, role)
);

-- The tasks and incidents that have been in an alert.
CREATE TABLE alerted (
  tenant_id bigint NOT NULL,
  kind text NOT NULL,
  id bigint NOT NULL,
  PRIMARY KEY (tenant_id, kind, id)
);

-- Alerts that have a fallback and are not yet known to have arrived.
CREATE TABLE alerts_in_flight (
  tenant_id bigint NOT NULL,
  key text NOT NULL,
  role text NOT NULL,
  fallback text NOT NULL,
  text text NOT NULL,
  due_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, key)
);
