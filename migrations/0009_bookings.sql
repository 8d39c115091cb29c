-- Every booking file that was imported. A file that comes again keeps its id, so it is known as old.
CREATE TABLE booking_files (
  tenant_id bigint NOT NULL REFERENCES tenants,
  digest text NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  PRIMARY KEY (tenant_id, digest)
);

-- What files have said of a case: see orchestrator/bookings/memory.hpp. History has no unit, so this
-- version guards it.
CREATE TABLE imported_cases (
  tenant_id bigint NOT NULL,
  case_id bigint NOT NULL,
  version bigint NOT NULL,
  memory text NOT NULL,
  PRIMARY KEY (case_id, tenant_id)
);
