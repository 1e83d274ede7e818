-- The base functions of scripts, and freezing. A Lua state serves many agents in any order, so a call may leave
-- nothing behind in it and learn nothing from it: no addresses, no hash order, no finalisers.
--
-- Each part of the prelude sees the real globals, and gets the table of C functions, to which it adds what C++ calls,
-- and the globals that scripts will see.
local native, G = ...

local contents = {} -- Of each frozen table, which is itself empty.
local guards = {}   -- The locals of files that functions have captured, with their values.
local iterators = {} -- Those made while the files load.

function native.iterator(step)
  if iterators then iterators[step] = true end
  return step
end

local function unfrozen(t) return contents[t] or t end

for _, name in ipairs { "assert", "error", "ipairs", "rawequal", "select", "type" } do G[name] = _G[name] end

local ranks = { number = 1, string = 2, boolean = 3, userdata = 4 }
local unordered = "a table whose keys are tables or functions has no order to go through"

local function comes_first(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then return ranks[kind] < ranks[other] end
  if kind == "boolean" then return b and not a end
  if kind == "userdata" then return native.agent_number(a) < native.agent_number(b) end
  return a < b
end

-- At a fixed price: the steps of a sort depend on the order in which the keys are found.
local function sorted_keys(t)
  local keys = {}
  for key in next, t do keys[#keys + 1] = key end
  native.spend(8 * #keys)
  for _, key in ipairs(keys) do
    if not ranks[type(key)] then error(unordered) end
  end
  native.unmetered(table.sort, keys, comes_first)
  return keys
end

function G.pairs(t)
  if type(t) ~= "table" then error("pairs takes a table, not " .. type(t)) end
  t = unfrozen(t)
  local keys, place = sorted_keys(t), 0
  return native.iterator(function()
    while place < #keys do
      place = place + 1
      local value = rawget(t, keys[place])
      if value ~= nil then return keys[place], value end
    end
  end)
end

function G.next(t, after)
  local found, size = nil, 0
  t = unfrozen(t)
  native.unmetered(function()
    for key in next, t do
      if not ranks[type(key)] then error(unordered) end
      if (after == nil or comes_first(after, key)) and (found == nil or comes_first(key, found)) then found = key end
      size = size + 1
    end
  end)
  native.spend(2 * size)
  if found == nil then return nil end
  return found, rawget(t, found)
end

function G.rawget(t, key) return rawget(unfrozen(t), key) end

function G.tostring(value)
  local kind = type(value)
  if kind == "userdata" then return "agent " .. (native.agent_number(value) >> 32) end
  local meta = kind == "table" and debug.getmetatable(value)
  if kind == "function" or (kind == "table" and not (meta and meta.__tostring)) then return kind end
  return tostring(value)
end

local metamethods = { "index", "newindex", "call", "tostring", "eq", "lt", "le", "unm", "add", "sub", "mul", "div",
  "mod", "pow", "idiv", "concat", "len" }
for place, name in ipairs(metamethods) do metamethods[place] = "__" .. name end

-- Lua reads a metatable raw, and a frozen one is empty, so each table gets a copy.
function G.setmetatable(t, meta)
  if contents[t] then error("the metatable of a frozen table cannot be changed") end
  if type(t) ~= "table" or (meta ~= nil and type(meta) ~= "table") then error("setmetatable takes two tables") end
  if meta == nil then return debug.setmetatable(t, nil) end
  local copy, source = { __metatable = meta }, unfrozen(meta)
  for place = 1, #metamethods do copy[metamethods[place]] = rawget(source, metamethods[place]) end
  return debug.setmetatable(t, copy)
end

function G.getmetatable(t)
  local meta = type(t) == "table" and debug.getmetatable(t)
  return meta and meta.__metatable or nil
end

local function pass_on(is_good, ...)
  native.spend(0) -- A limit that has been passed is not for a script to catch.
  return is_good, ...
end

function G.pcall(action, ...) return pass_on(pcall(action, ...)) end

local function refuse_write(t, key)
  error(string.format("%s '%s' cannot be set once the files have loaded; keep what must last in `state` or in a key",
    t == G and "the global" or "the field", G.tostring(key)))
end

-- For a table that the prelude has given a metatable, and that holds nothing itself.
function native.seal(t)
  contents[t] = {}
  return t
end

local function freeze_table(t, pending)
  local held, old, meta = {}, debug.getmetatable(t) or {}, {}
  for key, value in next, t do
    held[key] = value
    pending[#pending + 1] = key
    pending[#pending + 1] = value
  end
  for key in next, held do rawset(t, key, nil) end
  for name, value in next, old do
    meta[name] = value
    pending[#pending + 1] = value
  end
  local inherited = old.__index
  if type(inherited) == "function" then inherited = function(_, key) return old.__index(t, key) end end
  meta.__index = setmetatable(held, inherited and { __index = inherited } or nil)
  meta.__newindex = refuse_write
  meta.__len = old.__len or function() return #held end
  contents[t] = held
  debug.setmetatable(t, meta)
end

local function guard_function(action, pending, seen)
  if iterators[action] then error("a file cannot keep an iterator, for it would move on from call to call") end
  local info = debug.getinfo(action, "Su")
  if info.what == "C" or info.source == "=troupe" then return end
  for place = 1, info.nups do
    local id, name, value = debug.upvalueid(action, place), debug.getupvalue(action, place)
    if not seen[id] then guards[#guards + 1] = { action = action, place = place, name = name, value = value } end
    seen[id] = true
    pending[#pending + 1] = value
  end
end

-- Everything that can be reached from the roots.
function native.freeze(...)
  local pending, seen = { G, ... }, {}
  while #pending > 0 do
    local value = table.remove(pending)
    if type(value) == "table" and not contents[value] then
      freeze_table(value, pending)
    elseif type(value) == "function" and not seen[value] then
      seen[value] = true
      guard_function(value, pending, seen)
    end
  end
  iterators = nil
end

-- After a call: puts back the locals of files, and returns the name of one that had changed.
function native.restore()
  local changed
  for place = 1, #guards do
    local guard = guards[place]
    local _, now = debug.getupvalue(guard.action, guard.place)
    local is_same = rawequal(now, guard.value) or (now ~= now and guard.value ~= guard.value)
    debug.setupvalue(guard.action, guard.place, guard.value)
    if not is_same and (not changed or guard.name < changed) then changed = guard.name end
  end
  return changed
end
