#include "core/db/changes.hpp"

#include <fmt/core.h>

namespace core {

Writer::Writer(Stage stage, std::string_view sql, Must must) : stage_(stage), sql_(sql) {
  if (must == Must::every_row) {
    sql_ = fmt::format(
        "WITH touched AS ({} RETURNING 1) "
        "SELECT require_rows(count(*), cardinality($1)) FROM touched",
        sql);
  }
}

void Writer::write_now(Connection& db, const Parameters& row) const {
  Parameters columns(row.size(), Parameter::empty_array());
  for (std::size_t i = 0; i < row.size(); ++i) columns[i].append(row[i]);
  db.query(sql_, columns);
}

Node::Node(const std::string& url) : db_(url), writer_(url) {
  // Every statement here reaches rows by key, so it is planned once, and on an index.
  for (auto* session : {&db_, &writer_}) {
    session->script(R"(
      SET plan_cache_mode = force_generic_plan;
      SET enable_seqscan = off;
      SET enable_bitmapscan = off;
      SET enable_hashjoin = off;
      SET enable_mergejoin = off)");
  }
  writer_.script("SET idle_session_timeout = '30s'");
  number_ = writer_.query("SELECT become_node()").front().integer(0);
}

Id Node::new_id() {
  if (ids_left_ == 0) {
    constexpr Id block = 1000;
    next_id_ = db_.query("SELECT nextval('id_blocks')").front().integer(0) * block;
    ids_left_ = block;
  }
  --ids_left_;
  return next_id_++;
}

bool Changes::take_back(const Writer& writer, const Parameters& row) {
  return std::erase_if(rows_, [&](const auto& added) {
           return added.first == &writer && added.second == row;
         }) != 0;
}

}  // namespace core
