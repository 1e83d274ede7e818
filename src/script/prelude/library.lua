-- string, table and math for scripts. What could run for long in C is paid for beforehand, or written here, where
-- its steps count. What would differ between platforms is worked out from the four operations and the square root.
local native, G = ...

local function borrow(library, names)
  local copy = {}
  for name in names:gmatch("%w+") do copy[name] = library[name] end
  return copy
end

local real = borrow(string, "find match gmatch gsub rep format")
G.table = borrow(table, "concat pack unpack")
G.math = borrow(math, "abs ceil floor fmod huge max maxinteger min mininteger modf pi sqrt tointeger type deg rad")
G.string = borrow(string, "char len lower reverse sub upper")

-- The product, over a pattern's repetitions, of the lengths that each could take in a text.
local function choices(text, pattern)
  local ways, at = 1, 1
  while at <= #pattern do
    local item = real.match(pattern, "^%%.", at) or real.match(pattern, "^%b[]", at) or string.sub(pattern, at, at)
    if real.find(item, "^%%[bf1-9]") or real.find(item, "^%[.*%%%]") or real.find(item, "^%[^?%]") then return math.huge end
    at = at + #item
    if not real.find(item, "^[()^]") and real.find(pattern, "^[*+?-]", at) then
      local longest = 0
      for run in real.gmatch(text, item .. "+") do longest = math.max(longest, #run) end
      ways, at = ways * (longest + 1.0), at + 1
    end
  end
  return real.find(pattern, "^%^") and ways or ways * (#text + 1)
end

-- A pattern with k repetitions can split a text of n bytes in about C(n + k, k) ways.
local function pay_for_search(text, pattern, is_plain)
  text, pattern = G.tostring(text), G.tostring(pattern)
  local ways, price = 1, #pattern / 1024
  local repetitions = is_plain and 0 or select(2, real.gsub(real.gsub(pattern, "%%%p", ""), "[*+?-]", ""))
  if not is_plain and real.find(pattern, "%%[b1-9]") then repetitions = repetitions + 1 end
  if is_plain or not real.find(pattern, "^%^") then repetitions = repetitions + 1 end
  for k = 1, repetitions do ways = ways * (#text + k) / k end
  if not is_plain and ways * price > 1000 then
    native.spend(repetitions * #text / 16)
    ways = math.min(ways, choices(text, pattern))
  end
  native.spend(ways * price)
end

for _, name in ipairs { "find", "match", "gsub" } do
  G.string[name] = function(text, pattern, third, fourth)
    pay_for_search(text, pattern, name == "find" and fourth)
    return real[name](text, pattern, third, fourth)
  end
end

function G.string.gmatch(text, pattern, from)
  pay_for_search(text, pattern)
  return native.iterator(real.gmatch(text, pattern, from))
end

function G.string.byte(text, first, last)
  if last then native.spend(#G.tostring(text) / 16) end
  return string.byte(text, first, last)
end

function G.tonumber(value, ...)
  if type(value) == "string" then native.spend(#value / 16) end
  return tonumber(value, ...)
end

function G.string.rep(text, count, separator)
  native.spend(count / 16)
  return real.rep(text, count, separator)
end

function G.string.format(pattern, ...)
  local values = table.pack(...)
  for place = 1, values.n do
    local kind = type(values[place])
    if kind == "table" or kind == "function" or kind == "userdata" then values[place] = G.tostring(values[place]) end
  end
  for conversion in real.gmatch(pattern, "%%[-+ #%d.]*(.?)") do
    if conversion == "p" then error("a format cannot show addresses") end
  end
  return real.format(pattern, table.unpack(values, 1, values.n))
end

function G.table.move(from, first, last, target, to)
  native.spend((last + 0.0 - first) / 4)
  return table.move(from, first, last, target, to)
end

-- Lua's own would ask the length again, and a __len could then give more than was paid for.
function G.table.insert(list, place, ...)
  local size = #list
  if select("#", ...) == 0 then
    list[size + 1] = place
    return
  end
  if math.type(place) == nil or place < 1 or place > size + 1 then error("table.insert: position out of bounds") end
  G.table.move(list, place, size, place + 1)
  list[place] = ...
end

function G.table.remove(list, place)
  local size = #list
  place = place or size
  if place ~= size and (place < 1 or place > size + 1) then error("table.remove: position out of bounds") end
  local value = list[place]
  G.table.move(list, place + 1, size, place)
  list[math.max(place, size)] = nil
  return value
end

-- A merge sort, which keeps equals in their order. Lua's own takes its pivots from the clock.
function G.table.sort(list, is_before)
  is_before = is_before or function(a, b) return a < b end
  local size, width = #list, 1
  while width < size do
    local runs = G.table.move(list, 1, size, 1, {})
    for first = 1, size, 2 * width do
      local left, right, last = first, first + width, math.min(first + 2 * width - 1, size)
      for place = first, last do
        if right <= last and (left >= first + width or is_before(runs[right], runs[left])) then
          list[place], right = runs[right], right + 1
        else
          list[place], left = runs[left], left + 1
        end
      end
    end
    width = 2 * width
  end
end

local M = G.math

function M.random(low, high)
  if low == nil then return native.random() end
  if high == nil then low, high = 1, low end
  low, high = math.tointeger(low), math.tointeger(high)
  if not low or not high or low > high then error("math.random takes whole numbers, the lower first") end
  return low + math.floor(native.random() * (high + 1.0 - low))
end

function M.cos(angle) return (native.unit_vector(angle)) end
function M.sin(angle) return (select(2, native.unit_vector(angle))) end
function M.tan(angle) return M.sin(angle) / M.cos(angle) end

-- The sum of x^n / n over odd n, with the terms multiplied by `sign` in turn.
local function odd_series(x, sign)
  local sum, power = 0, x
  for n = 1, 33, 2 do sum, power = sum + power / n, power * x * x * sign end
  return sum
end

function M.atan(y, x)
  x = x or 1
  if x < 0 then return (y < 0 and -M.pi or M.pi) - M.atan(y, -x) end
  if y == 0 then return 0.0 end
  -- Each step halves the angle.
  for _ = 1, 3 do x = x + M.sqrt(1.0 * x * x + 1.0 * y * y) end
  return 8 * odd_series(y / x, -1)
end

function M.asin(x) return M.atan(x, M.sqrt(1 - x * x)) end
function M.acos(x) return M.atan(M.sqrt(1 - x * x), x) end

function M.exp(x)
  if M.abs(x) > 0.5 then
    local root = M.exp(M.max(M.min(x, 1000), -1000) / 2)
    return root * root
  end
  local sum, term = 1.0, 1.0
  for n = 1, 16 do
    term = term * x / n
    sum = sum + term
  end
  return sum
end

function M.log(x, base)
  if base then return M.log(x) / M.log(base) end
  if x <= 0 or x == M.huge then return x == 0 and -M.huge or M.sqrt(x) end
  if x > 1.5 or x < 0.6 then return 2 * M.log(M.sqrt(x)) end
  return 2 * odd_series((x - 1) / (x + 1), 1)
end

-- Last, for the code above calls methods of strings only through `real`.
debug.getmetatable("").__index = G.string
