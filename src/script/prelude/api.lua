-- What scripts know of Troupe: vectors, the agent, keys, the ways to define nodes, and CryEngine's names.
local native, G = ...

G.RUNNING, G.SUCCESS, G.FAILURE = "running", "success", "failure"

-- A misspelt status would be nil, which means that an action goes on.
setmetatable(G, {
  __index = function(_, name)
    for _, start in ipairs { "^SUC%u*$", "^FAIL%u*$", "^RUNN?I%u*$" } do
      if type(name) == "string" and string.find(name, start) then
        error("there is no " .. name .. "; a status is SUCCESS, FAILURE or RUNNING")
      end
    end
  end,
})

local Vector = {}

local function vec(x, y, z) return setmetatable({ x = x or 0, y = y or 0, z = z or 0 }, Vector) end

function Vector.__add(a, b) return vec(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vector.__sub(a, b) return vec(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vector.__unm(a) return a * -1 end
function Vector.__div(a, divisor) return vec(a.x / divisor, a.y / divisor, a.z / divisor) end
function Vector.__eq(a, b) return a.x == b.x and a.y == b.y and a.z == b.z end
function Vector.__tostring(a) return string.format("(%g, %g, %g)", a.x, a.y, a.z) end
function Vector.__mul(a, b)
  if type(a) == "number" then a, b = b, a end
  return vec(a.x * b, a.y * b, a.z * b)
end

G.vec, native.vec = vec, vec
function G.dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
function G.length(a) return math.sqrt(G.dot(a, a)) end
function G.distance(a, b) return G.length(Vector.__sub(a, b)) end
function G.normalized(a) return G.length(a) > 0 and Vector.__div(a, G.length(a)) or vec() end

G.now, G.dt, G.stamp, G.since = native.now, native.dt, native.stamp, native.since
G.agent = native.agent

function G.print(...)
  local words = table.pack(...)
  for place = 1, words.n do words[place] = G.tostring(words[place]) end
  native.log(table.concat(words, " "))
end

G.log = G.print

-- The keys whose names begin with a prefix, as the fields of a table.
local function view(prefix)
  return setmetatable({}, {
    __index = function(_, name)
      local value, has_fields = native.read(prefix .. name)
      return has_fields and view(prefix .. name .. ".") or value
    end,
    __newindex = function(_, name, value) native.write(prefix .. name, value) end,
  })
end

native.keys = native.seal(view(""))

-- The definitions of nodes, which C++ takes after each file.
native.definitions = {}

for _, kind in ipairs { "action", "condition", "service" } do
  G[kind] = function(name)
    if type(name) ~= "string" then error(kind .. ' needs a name, as in: ' .. kind .. ' "Linger" { ... }') end
    local line = debug.getinfo(2, "l").currentline
    return function(body)
      if type(body) ~= "table" then error("the name of a node is followed by a table") end
      table.insert(native.definitions, { kind = kind, name = name, line = line, body = body })
    end
  end
end

function G.input(kind, default) return { direction = "in", kind = kind, default = default } end
function G.optional(kind) return { direction = "in", kind = kind, is_optional = true } end
function G.output(kind) return { direction = "out", kind = kind } end

-- A snippet's globals are its own, and last for one call.
local scratch = { __index = G }
local keys = native.keys

G.Entity = {}
function G.Entity:GetWorldPos() return G.agent.position() end
function G.Entity:GetDirectionVector() return G.agent.facing() end
function G.Entity:SelectPrimaryWeapon() keys.WeaponDrawn = true end
function G.Entity:HolsterItem(is_away) keys.WeaponDrawn = is_away == false end
G.Entity.GetPos, G.Entity.DrawWeaponNow = G.Entity.GetWorldPos, G.Entity.SelectPrimaryWeapon

local entity = native.seal(setmetatable({}, {
  __index = function(_, name)
    if name == "id" then return G.agent.id() end
    if G.Entity[name] then return G.Entity[name] end
    if not native.is_for_host(name) then return keys[name] end
    return function(_, ...)
      local words = table.pack(...)
      for place = 1, words.n do words[place] = G.tostring(words[place]) end
      G.agent.tell_host(name, table.concat(words, ", "))
    end
  end,
  __newindex = function(_, name, value) keys[name] = value end,
}))

function native.snippet_scope() return setmetatable({}, scratch), keys, entity end

-- CryEngine's functions take the entity's id first. Here a script can reach only its own agent.
local function copy_into(out, point)
  if type(out) == "table" and point then out.x, out.y, out.z = point.x, point.y, point.z end
  return point
end

G.AI = {}
function G.AI.SetRefPointPosition(_, point) keys.RefPoint = point end
function G.AI.GetRefPointPosition(_) return keys.RefPoint end
function G.AI.GetAttentionTargetPosition(_, out) return copy_into(out, G.agent.where(G.agent.target())) end
function G.AI.GetAttentionTargetDistance(_)
  local place = G.agent.where(G.agent.target())
  return place and G.distance(place, G.agent.position())
end

function G.AI.RegisterTacticalPointQuery(body)
  if type(body) ~= "table" then error("a query is a table") end
  table.insert(native.definitions, { kind = "query", name = "", line = debug.getinfo(2, "l").currentline, body = body })
  return #native.definitions
end

G.SIGNALFILTER_SENDER, G.SIGNALFILTER_ANYONEINCOMM = 0, "all"
for _, name in ipairs { "GROUPONLY", "SUPERGROUP", "FACTIONONLY", "SUPERFACTION", "SPECIESONLY", "SUPERSPECIES" } do
  G["SIGNALFILTER_" .. name] = "faction"
end

function G.AI.Signal(filter, _, name)
  G.agent.send(G.agent.id(), name)
  if type(filter) == "string" then G.agent.broadcast(filter, name) end
end

function G.Log(pattern, ...) G.print(select("#", ...) > 0 and G.string.format(pattern, ...) or pattern) end

G.System = { Log = G.Log }
G.random = G.math.random
