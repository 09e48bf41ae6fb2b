-- Runs on the store's hash, or on a scope's. Reply: its revision, or 0 if it has none.
-- With `request.from`, it first moves the revision from that to `request.to`, if nobody has yet, and
-- shuts out code that is too old.

if request.from == (revision or 0) then
  runEvenIfFull()
  revision = request.to
  redis.call('HSET', SCOPE, 'format', FORMAT, 'revision', revision)
end
return revision or 0
