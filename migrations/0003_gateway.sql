-- The built-in chat. `external_id` is the poster's id for a message in, and the effect's key for
-- one out, so that neither can be stored twice.
CREATE TABLE chat_messages (
  tenant_id bigint NOT NULL,
  group_name text NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  direction text NOT NULL CHECK (direction IN ('in', 'out')),
  external_id text NOT NULL,
  sender text NOT NULL,
  text text NOT NULL,
  photos jsonb NOT NULL,
  quoted text NOT NULL,
  posted_at timestamptz NOT NULL,
  PRIMARY KEY (tenant_id, group_name, id),
  UNIQUE (tenant_id, group_name, direction, external_id)
);

-- An account on a real channel.
CREATE TABLE channel_sessions (
  tenant_id bigint NOT NULL REFERENCES tenants,
  name text NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  kind text NOT NULL,
  -- The last segment of its webhook's path.
  hook text NOT NULL UNIQUE,
  -- Both sealed: what the operator gave, and the tokens that the channel has handed out since.
  config text NOT NULL,
  tokens text,
  version bigint NOT NULL DEFAULT 1,
  -- The node that listens for it.
  node integer,
  state text NOT NULL DEFAULT 'starting' CHECK (state IN ('starting', 'ok', 'failing', 'dead')),
  problem text,
  alive_at timestamptz,
  failing_since timestamptz,
  -- For a source that reports its own health. The QR code is a sealed PNG.
  reported_at timestamptz,
  needs_login boolean NOT NULL DEFAULT false,
  qr text,
  PRIMARY KEY (tenant_id, name)
);

-- Times when a session was not listening.
CREATE TABLE channel_gaps (
  session_id bigint NOT NULL REFERENCES channel_sessions (id) ON DELETE CASCADE,
  began_at timestamptz NOT NULL,
  ended_at timestamptz NOT NULL,
  cause text NOT NULL,
  -- Whether the channel keeps messages for that long.
  recovered boolean NOT NULL,
  PRIMARY KEY (session_id, began_at)
);

-- What a person should see: an event that was not understood, or a file that could not be had.
CREATE TABLE channel_events (
  tenant_id bigint NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  session text NOT NULL,
  group_name text,
  kind text NOT NULL CHECK (kind IN ('not_understood', 'lost_file')),
  problem text NOT NULL,
  body text NOT NULL,
  happened_at timestamptz NOT NULL,
  -- Of the rest, so that a redelivery is listed once.
  hash text NOT NULL,
  PRIMARY KEY (tenant_id, id),
  UNIQUE (tenant_id, hash)
);

-- Every chat that a session has seen. Until its group is bound, this is all that is kept of it.
-- A chat that gets a new id has a row for each, under the same group name.
CREATE TABLE chats (
  tenant_id bigint NOT NULL,
  session text NOT NULL,
  chat text NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  group_name text NOT NULL,
  title text NOT NULL,
  moved_to text,
  seen_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant_id, session, chat),
  FOREIGN KEY (tenant_id, session) REFERENCES channel_sessions ON DELETE CASCADE
);
CREATE INDEX ON chats (tenant_id, group_name);

-- A text, one file of a message, an edit or a recall; also what Quayside sent. Rows stay after
-- they have gone to the inbox, to catch redeliveries and to resolve quotes.
CREATE TABLE chat_parts (
  tenant_id bigint NOT NULL,
  channel text NOT NULL,
  group_name text NOT NULL,
  -- "chat/message", with a suffix for a further file, an edit or a recall.
  key text NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  chat text NOT NULL,
  message text NOT NULL,
  sender text NOT NULL DEFAULT '',
  sender_name text NOT NULL DEFAULT '',
  text text NOT NULL DEFAULT '',
  quoted text NOT NULL DEFAULT '',
  recalls boolean NOT NULL DEFAULT false,
  album text NOT NULL DEFAULT '',
  album_size integer NOT NULL DEFAULT 0,
  place bigint NOT NULL DEFAULT 0,
  sent_at timestamptz NOT NULL,
  arrived_at timestamptz NOT NULL,
  edited_at timestamptz,
  file text NOT NULL DEFAULT 'none' CHECK (file IN ('none', 'wanted', 'stored', 'lost')),
  file_name text NOT NULL DEFAULT '',
  file_source text NOT NULL DEFAULT '',
  file_mark text NOT NULL DEFAULT '',
  hash text NOT NULL DEFAULT '',
  attempts integer NOT NULL DEFAULT 0,
  -- While the file is wanted, when to try next; then, when that ended.
  fetch_at timestamptz NOT NULL,
  -- The id of the envelope that it went in, or that it amends.
  envelope text,
  -- When the assembler should next look at its sender. Null once it has gone.
  look_at timestamptz,
  PRIMARY KEY (tenant_id, group_name, key)
);
CREATE INDEX ON chat_parts (look_at) WHERE look_at IS NOT NULL;
CREATE INDEX ON chat_parts (tenant_id, group_name, sender) WHERE look_at IS NOT NULL;
CREATE INDEX ON chat_parts (fetch_at, id) WHERE file = 'wanted';
CREATE INDEX ON chat_parts (tenant_id, group_name, sender, sent_at) WHERE envelope IS NOT NULL;
CREATE INDEX ON chat_parts (tenant_id, group_name, album) WHERE envelope IS NOT NULL AND album <> '';
CREATE INDEX ON chat_parts (tenant_id, group_name, envelope) WHERE envelope IS NOT NULL;
