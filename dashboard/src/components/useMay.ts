import { hasRole, useSession } from "../api/rights";

/** What the user's roles let them do to bookings, as docs/api.md lists it. */
export function useMay() {
  const session = useSession();
  return {
    rearrange: hasRole(session, "field_operations", "fleet_dispatch", "customer_service"),
    assignTrucks: hasRole(session, "fleet_dispatch"),
    importFiles: hasRole(session, "fleet_dispatch", "customer_service", "documentation"),
    tellCustomers: hasRole(session, "customer_service"),
    enterMoney: hasRole(session, "finance"),
  };
}
