-- Indexes for the API's lists, searches and reports, so that none reads more as history grows.

CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- Any part of a number or a text. With no pending list, a search never reads recent rows one by one.
CREATE INDEX ON case_references USING gin (reference gin_trgm_ops) WITH (fastupdate = off);
CREATE INDEX ON facts USING gin (value gin_trgm_ops) WITH (fastupdate = off)
  WHERE name IN ('container', 'seal', 'bill_seal', 'plate', 'trailer');
CREATE INDEX ON chat_messages USING gin (lower(text) gin_trgm_ops) WITH (gin_pending_list_limit = 64);

-- The LIKE pattern for any text that has this part.
CREATE FUNCTION containing(part text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN '%' || regexp_replace(part, '[\\%_]', '\\\&', 'g') || '%';

-- An index of all rows does not lead with the tenant, so that no look-up by key is planned on it.
CREATE INDEX ON cases (tenant_id, id) WHERE open;
CREATE INDEX ON cases (customer_id, id);
CREATE INDEX ON cases (opened_at, tenant_id);
CREATE INDEX ON ledger (kind, tenant_id, id);
CREATE INDEX ON ledger (customer_id, id);
CREATE INDEX ON outbox (tenant_id, state, id) WHERE state IN ('failed', 'dead', 'unknown', 'watched');
CREATE INDEX ON outbox (address, tenant_id, id) WHERE destination <> 'orchestrator';
CREATE INDEX ON human_tasks (role, tenant_id, id);
CREATE INDEX ON human_tasks (assignee, tenant_id, id) WHERE assignee IS NOT NULL;
CREATE INDEX ON messages (tenant_id, id) WHERE state = 'ignored';
CREATE INDEX ON units (process, tenant_id, id);
CREATE INDEX ON units (tenant_id, status, id) WHERE status IN ('suspended', 'cancelled');

-- A report reads only its period.
CREATE INDEX ON messages (tenant_id, received_at) WHERE photos <> '[]';
CREATE INDEX ON human_tasks (opened_at, tenant_id);
CREATE INDEX ON facts (tenant_id, recorded_at) WHERE name IN ('container', 'seal') AND approver IS NULL;
