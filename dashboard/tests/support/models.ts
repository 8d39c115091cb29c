import type { Backstage } from "./backstage";

/** A file for Finance, whose one step has the id `work`. */
export const workflow = (id: string, step: string) => `
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="file" targetNamespace="urn:test"
    xmlns:zeebe="http://camunda.org/schema/zeebe/1.0" xmlns:quayside="urn:quayside:bpmn">
  <process id="${id}" isExecutable="true" quayside:role="finance">
    <startEvent id="start" />${step}<endEvent id="end" />
    <sequenceFlow id="in" sourceRef="start" targetRef="work" />
    <sequenceFlow id="out" sourceRef="work" targetRef="end" />
  </process>
</definitions>`;

export const deploy = ({ api }: Backstage, body: string) =>
  api.POST("/api/v1/deployments", { body, bodySerializer: (xml) => xml });
