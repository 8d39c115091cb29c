-- API tokens, one-time links and sessions. Only a secret's SHA-256 is kept.
CREATE TABLE credentials (
  hash text PRIMARY KEY,
  id bigint GENERATED ALWAYS AS IDENTITY,
  kind text NOT NULL CHECK (kind IN ('token', 'link', 'invitation', 'session')),
  tenant_id bigint NOT NULL REFERENCES tenants,
  user_name text NOT NULL,
  -- What a token is for, or a session's browser.
  name text NOT NULL,
  read_only boolean NOT NULL,
  created_at timestamptz NOT NULL,
  used_at timestamptz,
  expires_at timestamptz,
  -- The row stays, or a restart would bring the token in admin.token back.
  revoked boolean NOT NULL DEFAULT false
);
CREATE INDEX ON credentials (tenant_id, id);

CREATE TABLE passwords (
  tenant_id bigint NOT NULL REFERENCES tenants,
  user_name text NOT NULL,
  -- Argon2id, with its salt and costs.
  hash text NOT NULL,
  PRIMARY KEY (tenant_id, user_name)
);

-- Tries since the last right password. Names that nobody has are counted too, by a hash, since
-- people type passwords into the wrong field.
CREATE TABLE password_tries (
  account text PRIMARY KEY,
  tries integer NOT NULL,
  free_at timestamptz NOT NULL
);
CREATE INDEX ON password_tries (free_at);

CREATE TABLE audit_log (
  tenant_id bigint NOT NULL REFERENCES tenants,
  id bigint GENERATED ALWAYS AS IDENTITY,
  user_name text NOT NULL,
  method text NOT NULL,
  -- Below /api/v1/, as in users/{user}.
  route text NOT NULL,
  parameters jsonb NOT NULL,
  body jsonb,
  status integer NOT NULL,
  happened_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, id)
);
CREATE INDEX ON audit_log (user_name, tenant_id, id);
