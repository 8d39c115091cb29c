CREATE TABLE role_members (
  tenant_id bigint NOT NULL REFERENCES tenants,
  role text NOT NULL,
  user_name text NOT NULL,
  PRIMARY KEY (tenant_id, role, user_name)
);
