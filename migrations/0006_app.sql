-- API tokens, one-time login links and sessions. Only a secret's SHA-256 is kept.
CREATE TABLE credentials (
  hash text PRIMARY KEY,
  kind text NOT NULL CHECK (kind IN ('token', 'link', 'session')),
  tenant_id bigint NOT NULL REFERENCES tenants,
  user_name text NOT NULL,
  expires_at timestamptz
);
