const escape = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A workflow that runs as it is: a start, a task for a person, and an end. */
export const newWorkflow = (
  id: string,
  name: string,
  role: string,
  taskName: string,
) => `<?xml version="1.0" encoding="UTF-8"?>
<definitions id="${id}_definitions" targetNamespace="urn:quayside:processes"
    xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI"
    xmlns:dc="http://www.omg.org/spec/DD/20100524/DC" xmlns:di="http://www.omg.org/spec/DD/20100524/DI"
    xmlns:quayside="urn:quayside:bpmn">
  <process id="${id}" name="${escape(name)}" isExecutable="true" quayside:role="${escape(role)}">
    <startEvent id="${id}_start" />
    <userTask id="${id}_task" name="${escape(taskName)}" />
    <endEvent id="${id}_end" />
    <sequenceFlow id="${id}_in" sourceRef="${id}_start" targetRef="${id}_task" />
    <sequenceFlow id="${id}_out" sourceRef="${id}_task" targetRef="${id}_end" />
  </process>
  <bpmndi:BPMNDiagram>
    <bpmndi:BPMNPlane bpmnElement="${id}">
      <bpmndi:BPMNShape bpmnElement="${id}_start"><dc:Bounds x="160" y="102" width="36" height="36" /></bpmndi:BPMNShape>
      <bpmndi:BPMNShape bpmnElement="${id}_task"><dc:Bounds x="270" y="80" width="100" height="80" /></bpmndi:BPMNShape>
      <bpmndi:BPMNShape bpmnElement="${id}_end"><dc:Bounds x="600" y="102" width="36" height="36" /></bpmndi:BPMNShape>
      <bpmndi:BPMNEdge bpmnElement="${id}_in"><di:waypoint x="196" y="120" /><di:waypoint x="270" y="120" /></bpmndi:BPMNEdge>
      <bpmndi:BPMNEdge bpmnElement="${id}_out"><di:waypoint x="370" y="120" /><di:waypoint x="600" y="120" /></bpmndi:BPMNEdge>
    </bpmndi:BPMNPlane>
  </bpmndi:BPMNDiagram>
</definitions>
`;
