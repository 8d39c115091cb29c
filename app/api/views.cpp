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
  'case_id', message.case_id, 'channel', message.channel, 'sender_name', message.sender_name,
  'decisions', message.decisions))",
                                  photos_of("message"))};

// Of two facts with one name, jsonb_object_agg keeps the later.
const View business_case = {"cases", "c", R"(json_build_object(
  'id', c.id, 'reference', c.reference, 'open', c.open, 'opened_at', c.opened_at,
  'direction', c.direction,
  'customer', (SELECT name FROM customers
               WHERE (tenant_id, id) = (c.tenant_id, true_customer(c.tenant_id, c.customer_id))),
  'facts', (
    SELECT coalesce(jsonb_strip_nulls(jsonb_object_agg(name, nullif(value, '') ORDER BY id)), '{}')
           - '{freight,payment_due,untold}'::text[]
    FROM facts WHERE (tenant_id, case_id, move_id) = (c.tenant_id, c.id, 0)),
  'moves', (
    SELECT coalesce(json_agg(json_build_object(
      'id', move.id, 'booked_type', move.booked_type,
      'container', known ->> 'container', 'seal', known ->> 'seal', 'driver', known ->> 'driver',
      'size_type', coalesce(known ->> 'size_type', nullif(move.booked_type, '')),
      'stage', (SELECT name FROM unnest('{returned,delivered,gated_in,stuffed,arrived,picked_up}'::text[])
                  AS name WHERE known ? name LIMIT 1),
      'facts', known - '{freight,reported_in,customer_told,milestone_told,seal_overdue}'::text[],
      'customer_told',
        coalesce(known ->> 'customer_told' = (known ->> 'container') || ' / ' || (known ->> 'seal'),
                 false))
      ORDER BY move.id), '[]')
    FROM moves move, LATERAL (
      SELECT coalesce(jsonb_strip_nulls(jsonb_object_agg(name, nullif(value, '') ORDER BY id)), '{}') AS known
      FROM facts WHERE (tenant_id, case_id, move_id) = (move.tenant_id, move.case_id, move.id)) latest
    WHERE (move.tenant_id, move.case_id) = (c.tenant_id, c.id))))"};

const View fact = {"facts", "fact", R"(json_build_object(
  'id', fact.id, 'move_id', fact.move_id, 'name', fact.name, 'value', fact.value,
  'sources', fact.sources, 'producer', fact.producer, 'checks', fact.checks,
  'approver', fact.approver, 'at', fact.recorded_at, 'happened_at', fact.happened_at,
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
    'name', coalesce(task.variables ->> 'title', task.name), 'subject', task.variables ->> 'subject',
    'urgent', task.variables @> '{{"urgent": true}}', 'asked', task.variables @> '{{"asked": true}}',
    'prefill', coalesce(task.variables -> 'prefill', task.variables #> '{{report,prefill}}', '{{}}'),
    'instance_id', task.unit_id, 'assignee', task.assignee, 'due_at', task.due_at,
    'refusal', task.refusal, 'form', task.form, 'variables', task.variables,
    'message', CASE WHEN message.id IS NOT NULL THEN {} END,
    'doubts', CASE WHEN task.type IN ('review_cont_seal', 'confirm_step', 'assign_trucks')
                   THEN coalesce(task.variables -> 'doubts', '[]') ELSE '[]' END,
    'draft', CASE task.type WHEN 'review_cont_seal' THEN task.variables -> 'draft' ELSE '[]' END)
  FROM (SELECT) AS one
  LEFT JOIN messages message ON (message.tenant_id, message.id)
                              = (task.tenant_id, as_id(task.variables #> '{{report,message}}'))
  LEFT JOIN cases c ON (c.tenant_id, c.id) = (task.tenant_id, coalesce(task.case_id, message.case_id))))",
                               message.json)};

const View entry = {"ledger", "entry", R"(json_build_object(
  'id', entry.id, 'kind', entry.kind, 'amount', entry.amount, 'name', entry.name,
  'case_id', entry.case_id, 'move_id', entry.move_id, 'sources', entry.sources,
  'reference', (SELECT reference FROM cases WHERE (tenant_id, id) = (entry.tenant_id, entry.case_id)),
  'customer', (SELECT name FROM customers
               WHERE (tenant_id, id) = (entry.tenant_id, true_customer(entry.tenant_id, entry.customer_id))),
  'approver', entry.approver, 'at', entry.recorded_at))"};

const View not_told = {
    "(SELECT tenant_id, case_id AS id FROM open_facts WHERE (name, value) = ('untold', ''))",
    "untold", R"((
  SELECT json_build_object('case_id', c.id, 'reference', c.reference, 'customer', k.name,
                           'text', fact.value, 'at', fact.recorded_at)
  FROM cases c
  JOIN customers k ON (k.tenant_id, k.id) = (c.tenant_id, true_customer(c.tenant_id, c.customer_id))
  JOIN facts fact ON (fact.tenant_id, fact.case_id, fact.move_id, fact.name) = (c.tenant_id, c.id, 0, 'untold')
  WHERE (c.tenant_id, c.id) = (untold.tenant_id, untold.id) ORDER BY fact.id DESC LIMIT 1))"};

const View operation = {"operations", "operation", R"(json_build_object(
  'id', operation.id, 'kind', operation.kind, 'message_id', operation.details -> 'message',
  'from_case_id', operation.details -> 'from', 'to_case_id', operation.details -> 'to',
  'by', operation.done_by, 'at', operation.done_at, 'undone_by', operation.undone_by))"};

const View customer = {"(SELECT * FROM customers WHERE same_as IS NULL)", "customer", R"(
  customer.preferences || jsonb_build_object(
    'id', customer.id, 'name', customer.name,
    'aliases', ARRAY(SELECT name FROM customers
                     WHERE (tenant_id, same_as) = (customer.tenant_id, customer.id) ORDER BY id),
    'group', (SELECT name FROM groups WHERE (tenant_id, customer_id) = (customer.tenant_id, customer.id))))"};

const View driver = {"drivers", "driver",
                     "json_build_object('name', driver.name, 'plate', nullif(driver.plate, ''))"};

const View truck = {"trucks", "truck",
                    "json_build_object('plate', truck.plate, 'is_trailer', truck.is_trailer)"};

const View sender = {"(SELECT * FROM senders WHERE coalesce(driver, user_name) IS NOT NULL)",
                     "sender", R"(json_build_object(
  'channel', sender.channel, 'sender', sender.sender, 'user', sender.user_name,
  'driver', (SELECT name FROM drivers WHERE (tenant_id, name_key) = (sender.tenant_id, sender.driver))))"};

const View send = {"outbox", "send", R"(json_build_object(
  'id', send.id, 'destination', send.destination, 'address', send.address,
  'text', send.payload ->> 'text', 'state', send.state, 'problem', send.problem,
  'at', send.created_at))"};

const View incident = {"incidents", "incident",
                       fmt::format(R"(json_build_object(
  'id', incident.id, 'role', incident.role, 'case_id', incident.case_id, 'cause', incident.cause,
  'instance_id', incident.unit_id, 'at', incident.raised_at, 'resolved_at', incident.resolved_at,
  'kind', CASE WHEN incident.unit_id IS NOT NULL THEN 'step' WHEN incident.subject < 0 THEN 'channel'
               ELSE 'send' END,
  'reference', (SELECT reference FROM cases WHERE (tenant_id, id) = (incident.tenant_id, incident.case_id)),
  'process', (SELECT process FROM units WHERE (tenant_id, id) = (incident.tenant_id, incident.unit_id)),
  'send', (SELECT {} FROM outbox send
           WHERE incident.unit_id IS NULL AND (send.tenant_id, send.id) = (incident.tenant_id, incident.subject))))",
                                   send.json)};

const View process_version = {"(SELECT *, revision AS id FROM documents)", "version",
                              R"(json_build_object(
  'process', version.name, 'version', version.version, 'deployed_by', version.published_by,
  'at', version.published_at))"};

const View instance = {"units", "unit", R"(json_build_object(
  'id', unit.id, 'process', unit.process, 'business_id', unit.business_id, 'status', unit.status,
  'is_case', unit.is_case, 'started_at', unit.started_at,
  'reference', (SELECT reference FROM cases WHERE (tenant_id, id) = (unit.tenant_id, unit.id)),
  'outdated', EXISTS (
    SELECT FROM documents later WHERE (tenant_id, kind) = (unit.tenant_id, 'bpmn')
      AND revision > unit.revision AND (unit.is_case OR name = unit.process) AND EXISTS (
        SELECT FROM documents WHERE (tenant_id, kind, name) = (later.tenant_id, later.kind, later.name)
          AND revision <= unit.revision)),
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
