-- An index is a sorted set whose scores are all 0, so that its members sort by their bytes. A member
-- is a prefix, a place and a record's key. Entries with one prefix form a range, so one command
-- writes to any number of queues or tenants. A prefix ends in a space, which sorts before any label.

local PLACE_BYTES = 16

-- Big-endian doubles that are not negative sort as their bytes do.
local function placeOf(time, seq) return struct.pack('>dd', time > 0 and time or 0, seq) end

-- Gives the time, the seq and the key of a member.
local function parseMember(member, prefix)
  local time, seq, keyStart = struct.unpack('>dd', member, #prefix + 1)
  return time, seq, string.sub(member, keyStart)
end

-- The two ends of a prefix's range. No place or label begins with the byte 255.
local function rangeOf(prefix) return '[' .. prefix, '(' .. prefix .. '\255' end

local function firstIn(index, prefix)
  local min, max = rangeOf(prefix)
  return redis.call('ZRANGEBYLEX', index, min, max, 'LIMIT', '0', '1')[1]
end

-- Paged indexes
--
-- An entry of a large sorted set takes about 130 bytes, and one of a set with up to 128 members about
-- 40. So the indexes of done records are cut into small sets. INDEX holds the latest entries,
-- `INDEX pages` the last place on each earlier page, and `INDEX TIME-SEQ` that page. A member is a
-- place and a packed key.

-- A page that reaches FULL entries keeps KEPT of them, which just fill a block of 2 KiB.
local FULL, KEPT = 64, 56

local function packKey(key)
  if #key ~= 32 or #string.match(key, '^[0-9a-f]*') ~= 32 then return #key == 16 and key .. ' ' or key end
  local a, b, c, d = struct.unpack('c8c8c8c8', key)
  return struct.pack('>I4I4I4I4', tonumber(a, 16), tonumber(b, 16), tonumber(c, 16), tonumber(d, 16))
end

local function unpackKey(packed)
  if #packed ~= 16 then return string.match(packed, '[^ ]*') end
  return string.format('%08x%08x%08x%08x', struct.unpack('>I4I4I4I4', packed))
end

local function pageOf(index, lastPlace)
  if not lastPlace then return index end
  return string.format('%s %d-%d', index, struct.unpack('>dd', lastPlace))
end

-- The last place on the first page that reaches `min`. Nil stands for the latest page.
local function pageFrom(index, min)
  return redis.call('ZRANGEBYLEX', index .. ' pages', min, '+', 'LIMIT', '0', '1')[1]
end

-- Makes a page of the first `kept` members.
local function splitPage(index, page, kept)
  local moved = redis.call('ZRANGE', page, kept - 1, -1)
  local lastPlace = string.sub(moved[1], 1, PLACE_BYTES)
  local args = {}
  for i = 2, #moved do args[2 * i - 3], args[2 * i - 2] = '0', moved[i] end
  redis.call('ZREMRANGEBYRANK', page, kept, -1)
  redis.call('RENAME', page, pageOf(index, lastPlace))
  if #args > 0 then redis.call('ZADD', page, unpack(args)) end
  redis.call('ZADD', index .. ' pages', '0', lastPlace)
end

-- Redis looks for an entry's place from the front of a page, so the latest goes in first.
local function writeEntries(command, page, entries, first, last)
  local adding, args, n = command == 'ZADD', {}, 0
  for i = last, first, -1 do
    if adding then args[n + 1], n = '0', n + 1 end
    args[n + 1], n = entries[i].member, n + 1
  end
  return redis.call(command, page, unpack(args))
end

-- Makes a page of KEPT entries that belong on `page`, unless one of its members lies among them. That
-- is far cheaper than filling and splitting it.
local function addPage(index, page, entries, first)
  local last = first + KEPT - 1
  local min, max = '[' .. entries[first].member, '[' .. entries[last].member
  local earlier = redis.call('ZLEXCOUNT', page, '-', max)
  if earlier > 0 then
    if redis.call('ZLEXCOUNT', page, min, max) > 0 then return false end
    splitPage(index, page, earlier)
  end
  local lastPlace = string.sub(entries[last].member, 1, PLACE_BYTES)
  writeEntries('ZADD', pageOf(index, lastPlace), entries, first, last)
  redis.call('ZADD', index .. ' pages', '0', lastPlace)
  return true
end

local function isEarlier(a, b) return a.time < b.time or (a.time == b.time and a.seq < b.seq) end

-- A batch is usually in order already.
local function sortEntries(entries)
  for i = 2, #entries do
    if isEarlier(entries[i], entries[i - 1]) then return table.sort(entries, isEarlier) end
  end
end

-- Adds (ZADD) or removes (ZREM) entries of `{ time, seq, member }`, with one command for each run of
-- them that shares a page. Gives the number that were really added or removed.
local function changePages(command, index, entries)
  sortEntries(entries)
  local adding, changed, i = command == 'ZADD', 0, 1
  while entries[i] do
    local lastPlace = pageFrom(index, '[' .. string.sub(entries[i].member, 1, PLACE_BYTES))
    local page, last = pageOf(index, lastPlace), {}
    if lastPlace then last.time, last.seq = struct.unpack('>dd', lastPlace) end
    local function belongs(entry) return entry and not (lastPlace and isEarlier(last, entry)) end
    while adding and belongs(entries[i + KEPT]) and addPage(index, page, entries, i) do
      i, changed = i + KEPT, changed + KEPT
    end

    local size = redis.call('ZCARD', page)
    local first, room = i, adding and FULL - size or FULL
    repeat
      i = i + 1
    until i - first >= room or not belongs(entries[i])
    local count = writeEntries(command, page, entries, first, i - 1)
    changed = changed + count
    if adding and size + count >= FULL then
      splitPage(index, page, KEPT)
    elseif not adding and count == size and lastPlace then
      redis.call('ZREM', index .. ' pages', lastPlace)
    end
  end
  return changed
end

-- Up to `limit` members whose places are from `low` up to, but not including, `high`.
local function readPages(index, low, high, forwards, limit)
  local members, min, max = {}, '[' .. low, '(' .. high
  local lastPlace = pageFrom(index, '[' .. (forwards and low or high))
  while true do
    local page, room = pageOf(index, lastPlace), limit - #members
    local found = forwards and redis.call('ZRANGEBYLEX', page, min, max, 'LIMIT', 0, room)
      or redis.call('ZREVRANGEBYLEX', page, max, min, 'LIMIT', 0, room)
    for _, member in ipairs(found) do members[#members + 1] = member end
    if #members == limit then return members end

    if forwards then
      if not lastPlace or struct.unpack('>d', lastPlace) > struct.unpack('>d', high) then
        return members
      end
      lastPlace = pageFrom(index, '(' .. lastPlace)
    else
      local before = lastPlace and '(' .. lastPlace or '+'
      lastPlace = redis.call('ZREVRANGEBYLEX', index .. ' pages', before, min, 'LIMIT', 0, 1)[1]
      if not lastPlace then return members end
    end
  end
end
