-- API tokens, one-time login links and sessions. Only a secret's SHA-256 is kept.
CREATE TABLE credentials (
  hash text PRIMARY KEY,
  kind text NOT NULL CHECK (kind IN ('token', 'link', 'session')),
  tenant_id bigint NOT NULL REFERENCES tenants,
  user_name text NOT NULL,
  expires_at timestamptz
);

-- A JSON value as an id, or null: a process may keep anything in its variables.
CREATE FUNCTION as_id(value jsonb) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN CASE WHEN value::text ~ '^\d{1,18}$' THEN value::text::bigint END;
