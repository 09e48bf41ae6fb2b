-- A paged index is an index cut into small sorted sets, like a B-tree with two levels. Finished records
-- are kept for days, so their indexes are most of what grows. An entry of a large sorted set takes
-- about 130 bytes, and one of a set with up to 128 members about 40. No page can outgrow a host's
-- limit on the size of a key, either.
--
-- INDEX holds the latest entries, `INDEX pages` the last place on each earlier page, and
-- `INDEX TIME-SEQ` that page. A member is a place and a packed key. Scripts hold an entry as
-- `{ time, seq, member }`.

-- A page that reaches PAGE_FULL entries keeps PAGE_KEEPS of them, which just fill a block of 2 KiB.
local PAGE_FULL, PAGE_KEEPS = 64, 56

-- 32 hex digits become 16 bytes. Any other key of that length gains a space, to tell the two apart.
local function packKey(key)
  if #key ~= 32 or not string.find(key, '^[0-9a-f]*$') then return #key == 16 and key .. ' ' or key end
  local a, b, c, d = struct.unpack('c8c8c8c8', key)
  return struct.pack('>I4I4I4I4', tonumber(a, 16), tonumber(b, 16), tonumber(c, 16), tonumber(d, 16))
end

local function unpackKey(packed)
  if #packed ~= 16 then return string.match(packed, '[^ ]*') end
  return string.format('%08x%08x%08x%08x', struct.unpack('>I4I4I4I4', packed))
end

local function pagedEntry(time, seq, packedKey)
  if time < 0 then time = 0 end
  return { time = time, seq = seq, member = struct.pack('>ddc0', time, seq, packedKey) }
end

local function keyOfEntry(entry) return unpackKey(string.sub(entry.member, PLACE_BYTES + 1)) end

local function pageOf(index, lastPlace)
  if not lastPlace then return index end
  return string.format('%s %d-%d', index, struct.unpack('>dd', lastPlace))
end

-- The last place on the first page that reaches `min`. Nil stands for the latest page.
local function pageFrom(index, min)
  return redis.call('ZRANGEBYLEX', index .. ' pages', min, '+', 'LIMIT', 0, 1)[1]
end

-- Adds (ZADD) or removes (ZREM) `members`, and gives the number that it really did. Redis looks for a
-- member's place from the front of a page, so the latest goes in first.
local function writePage(command, page, members)
  if command == 'ZREM' then return redis.call('ZREM', page, unpack(members)) end
  local args = {}
  for i = 1, #members do args[2 * i - 1], args[2 * i] = '0', members[#members + 1 - i] end
  return redis.call('ZADD', page, unpack(args))
end

-- Gives a page the name and the listing of an earlier one.
local function closePage(index, page, lastMember)
  local lastPlace = string.sub(lastMember, 1, PLACE_BYTES)
  redis.call('RENAME', page, pageOf(index, lastPlace))
  redis.call('ZADD', index .. ' pages', '0', lastPlace)
end

-- The earlier entries become a new page, and the rest stay under the old name.
local function splitPage(index, page)
  local rest = redis.call('ZRANGE', page, PAGE_KEEPS - 1, -1)
  redis.call('ZREMRANGEBYRANK', page, PAGE_KEEPS, -1)
  closePage(index, page, table.remove(rest, 1))
  writePage('ZADD', page, rest)
end

-- A batch is usually in order already. Seeing that, and the order in `writePage`, together save an
-- eighth of what an event costs the server.
local function sortEntries(entries)
  for i = 2, #entries do
    if isEarlier(entries[i], entries[i - 1]) then return table.sort(entries, isEarlier) end
  end
end

-- Adds (ZADD) or removes (ZREM) entries, with one command for each run of them that shares a page.
-- Gives the number that were really added or removed.
local function changePages(command, index, entries)
  sortEntries(entries)
  local adding, changed, i = command == 'ZADD', 0, 1
  while entries[i] do
    local lastPlace = pageFrom(index, '[' .. placeOf(entries[i].time, entries[i].seq))
    local page, last = pageOf(index, lastPlace), {}
    if lastPlace then last.time, last.seq = parseMember(lastPlace, '') end

    local size, members = redis.call('ZCARD', page), {}
    -- Entries that come after all of a page's, and would overfill it, can close it without a split.
    local closes = adding and size < PAGE_KEEPS and not lastPlace and entries[i + PAGE_FULL - size - 1]
      and redis.call('ZLEXCOUNT', page, '[' .. entries[i].member, '+') == 0
    local room = adding and (closes and PAGE_KEEPS or PAGE_FULL) - size or PAGE_FULL
    repeat
      members[#members + 1], i = entries[i].member, i + 1
    until #members >= room or not entries[i] or (lastPlace and isEarlier(last, entries[i]))

    local count = writePage(command, page, members)
    changed = changed + count
    if closes then
      closePage(index, page, members[#members])
    elseif adding and size + count >= PAGE_FULL then
      splitPage(index, page)
    elseif not adding and count == size and lastPlace then
      redis.call('ZREM', index .. ' pages', lastPlace)
    end
  end
  return changed
end

-- Up to `limit` entries whose places are from `low` up to but not including `high`.
local function readPages(index, low, high, forwards, limit)
  local entries, min, max = {}, '[' .. low, '(' .. high
  local lastPlace = pageFrom(index, '[' .. (forwards and low or high))
  while true do
    local page, room = pageOf(index, lastPlace), limit - #entries
    local members = forwards and redis.call('ZRANGEBYLEX', page, min, max, 'LIMIT', 0, room)
      or redis.call('ZREVRANGEBYLEX', page, max, min, 'LIMIT', 0, room)
    for _, member in ipairs(members) do
      local time, seq = parseMember(member, '')
      entries[#entries + 1] = { time = time, seq = seq, member = member }
    end
    if #entries == limit then return entries end

    if forwards then
      if not lastPlace or parseMember(lastPlace, '') > parseMember(high, '') then return entries end
      lastPlace = pageFrom(index, '(' .. lastPlace)
    else
      local before = lastPlace and '(' .. lastPlace or '+'
      lastPlace = redis.call('ZREVRANGEBYLEX', index .. ' pages', before, min, 'LIMIT', 0, 1)[1]
      if not lastPlace then return entries end
    end
  end
end
