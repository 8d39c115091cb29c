#include "app/api/views.hpp"

#include <fmt/core.h>

namespace app::views {
namespace {

std::string photos_of(std::string_view alias) {
  return fmt::format(R"((
    SELECT coalesce(jsonb_agg(photo || jsonb_build_object('problem', (
      SELECT problem FROM evidence WHERE tenant_id = {0}.tenant_id AND hash = photo ->> 'hash'))
      ORDER BY place), '[]')
    FROM jsonb_array_elements({0}.photos) WITH ORDINALITY AS album (photo, place)))",
                     alias);
}

}  // namespace

const View chat_message = {"chat_messages", "chat",
                           fmt::format(R"((
  SELECT json_build_object(
    'id', chat.external_id, 'direction', chat.direction, 'sender', chat.sender, 'text', chat.text,
    'quote', nullif(chat.quoted, ''),
    'photos', {}, 'at', chat.posted_at, 'state', message.state, 'case_id', message.case_id)
  FROM (SELECT) AS one LEFT JOIN messages message
    ON (message.tenant_id, message.channel, message.group_name, message.external_id, 'in')
     = (chat.tenant_id, 'chat', chat.group_name, chat.external_id, chat.direction)))",
                                       photos_of("chat"))};

const View message = {"messages", "message",
                      fmt::format(R"(json_build_object(
  'id', message.id, 'group', message.group_name, 'sender', message.sender, 'text', message.text,
  'photos', {}, 'at', message.received_at, 'state', message.state, 'reason', message.reason,
  'case_id', message.case_id))",
                                  photos_of("message"))};

// Of two facts with one name, jsonb_object_agg keeps the later.
const View business_case = {"cases", "c", R"(json_build_object(
  'id', c.id, 'reference', c.reference, 'open', c.open, 'opened_at', c.opened_at,
  'customer', (SELECT name FROM customers WHERE (tenant_id, id) = (c.tenant_id, c.customer_id)),
  'moves', (
    SELECT coalesce(json_agg(json_build_object(
      'id', move.id, 'booked_type', move.booked_type,
      'container', known ->> 'container', 'seal', known ->> 'seal', 'driver', known ->> 'driver',
      'size_type', coalesce(known ->> 'size_type', move.booked_type),
      'customer_told',
        coalesce(known ->> 'customer_told' = (known ->> 'container') || ' / ' || (known ->> 'seal'),
                 false))
      ORDER BY move.id), '[]')
    FROM moves move, LATERAL (
      SELECT jsonb_object_agg(name, nullif(value, '') ORDER BY id) AS known FROM facts
      WHERE (tenant_id, case_id, move_id) = (move.tenant_id, move.case_id, move.id)) latest
    WHERE (move.tenant_id, move.case_id) = (c.tenant_id, c.id))))"};

const View fact = {"facts", "fact", R"(json_build_object(
  'id', fact.id, 'move_id', fact.move_id, 'name', fact.name, 'value', fact.value,
  'sources', fact.sources, 'producer', fact.producer, 'checks', fact.checks,
  'approver', fact.approver, 'at', fact.recorded_at,
  'superseded', EXISTS (
    SELECT FROM facts WHERE id > fact.id AND (tenant_id, case_id, move_id, name)
                                           = (fact.tenant_id, fact.case_id, fact.move_id, fact.name))))"};

// A task about an album's files runs outside any case, and shows under the one that the album
// finds.
const View task = {"human_tasks", "task",
                   fmt::format(R"((
  SELECT json_build_object(
    'id', task.id, 'type', task.type, 'role', task.role, 'state', task.state,
    'case_id', c.id, 'reference', c.reference, 'at', task.opened_at,
    'completed_by', CASE WHEN task.state = 'completed' THEN task.answered_by END,
    'name', task.name, 'instance_id', task.unit_id, 'assignee', task.assignee, 'due_at', task.due_at,
    'refusal', task.refusal, 'form', task.form, 'variables', task.variables,
    'message', CASE WHEN message.id IS NOT NULL THEN {} END,
    'doubts', CASE task.type WHEN 'review_cont_seal' THEN task.variables -> 'doubts' ELSE '[]' END,
    'draft', CASE task.type WHEN 'review_cont_seal' THEN task.variables -> 'draft' ELSE '[]' END)
  FROM (SELECT) AS one
  LEFT JOIN messages message ON (message.tenant_id, message.id)
                              = (task.tenant_id, as_id(task.variables #> '{{report,message}}'))
  LEFT JOIN cases c ON (c.tenant_id, c.id) = (task.tenant_id, coalesce(task.case_id, message.case_id))))",
                               message.json)};

const View send = {"outbox", "send", R"(json_build_object(
  'id', send.id, 'destination', send.destination, 'address', send.address,
  'text', send.payload ->> 'text', 'state', send.state, 'problem', send.problem,
  'at', send.created_at))"};

const View incident = {"incidents", "incident", R"(json_build_object(
  'id', incident.id, 'role', incident.role, 'case_id', incident.case_id, 'cause', incident.cause,
  'instance_id', incident.unit_id, 'at', incident.raised_at))"};

const View process_version = {"(SELECT *, revision AS id FROM documents)", "version",
                              R"(json_build_object(
  'process', version.name, 'version', version.version, 'deployed_by', version.published_by,
  'at', version.published_at))"};

const View instance = {"units", "unit", R"(json_build_object(
  'id', unit.id, 'process', unit.process, 'business_id', unit.business_id, 'status', unit.status,
  'is_case', unit.is_case, 'started_at', unit.started_at,
  'version', (SELECT max(version) FROM documents WHERE revision <= unit.revision
                AND (tenant_id, kind, name) = (unit.tenant_id, 'bpmn', unit.process))))"};

const View commit = {"(SELECT *, version::bigint AS id FROM history)", "past", R"(json_build_object(
  'at', past.written_at,
  'records', (SELECT json_agg(json_build_object(
                'what', line -> 0, 'key', line -> 1, 'element', line -> 2, 'detail', line -> 3))
              FROM json_array_elements(past.records::json) AS line)))"};

const View sheet_row = {"sheet_rows", "sheet", R"(
  jsonb_build_object('id', sheet.id, 'updated_at', sheet.updated_at, 'seal', '') || sheet.cells)"};

}  // namespace app::views
