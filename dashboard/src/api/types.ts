import type { components } from "./schema";

type Schemas = components["schemas"];

export type Case = Schemas["Case"];
export type CaseDetail = Schemas["CaseDetail"];
export type ChatMessage = Schemas["ChatMessage"];
export type Doubt = Schemas["Doubt"];
export type DraftBox = Schemas["DraftBox"];
export type Fact = Schemas["Fact"];
export type Group = Schemas["Group"];
export type GroupSettings = Schemas["GroupSettings"];
export type ImportReport = Schemas["ImportReport"];
export type Incident = Schemas["Incident"];
export type Language = Schemas["Language"];
export type Message = Schemas["Message"];
export type MessageState = Schemas["MessageState"];
export type Move = Schemas["Move"];
export type Photo = Schemas["Photo"];
export type Problem = Schemas["Problem"];
export type Reason = Schemas["Reason"];
export type Region = Schemas["Region"];
export type ReviewAnswer = Schemas["ReviewAnswer"];
export type ReviewedBox = Schemas["ReviewedBox"];
export type Send = Schemas["Send"];
export type Session = Schemas["Session"];
export type SheetRow = Schemas["SheetRow"];
export type Source = Schemas["Source"];
export type Task = Schemas["Task"];
