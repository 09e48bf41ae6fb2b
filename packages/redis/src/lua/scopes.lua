-- Runs on the store's hash. Adds `request.add` to the list of scopes or, without that, gives the list.

local SCOPES = SCOPE .. ':scopes'
if not request.add then return jsonArray(redis.call('SMEMBERS', SCOPES)) end
runEvenIfFull()
redis.call('SADD', SCOPES, request.add)
