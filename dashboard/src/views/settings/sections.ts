import { isAdmin } from "../../api/queries";
import { hasRole } from "../../api/rights";
import type { Session } from "../../api/types";
import { Connectors } from "../connectors/Connectors";
import { Models } from "../connectors/Models";
import { Alerts } from "./Alerts";
import { Channels } from "./Channels";
import { Customers } from "./Customers";
import { Drivers } from "./Drivers";
import { Groups } from "./Groups";
import { Policy } from "./Policy";
import { Roles } from "./Roles";
import { Steps } from "./Steps";
import { Tasks } from "./Tasks";
import { Templates } from "./Templates";
import { Tokens } from "./Tokens";
import { Users } from "./Users";

export const SECTIONS = {
  steps: Steps,
  channels: Channels,
  groups: Groups,
  alerts: Alerts,
  drivers: Drivers,
  customers: Customers,
  templates: Templates,
  policy: Policy,
  connectors: Connectors,
  models: Models,
  users: Users,
  roles: Roles,
  tasks: Tasks,
  tokens: Tokens,
};

type Name = keyof typeof SECTIONS;

/** The other sections are the admin's alone. */
const OWNERS: Partial<Record<Name, string>> = {
  drivers: "fleet_dispatch",
  customers: "customer_service",
};

export const sectionsFor = (session: Session) =>
  (Object.keys(SECTIONS) as Name[]).filter((name) =>
    OWNERS[name] ? hasRole(session, OWNERS[name]) : isAdmin(session),
  );
