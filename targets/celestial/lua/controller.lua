-- The controller ------------------------------------------------------------------------------------

local Controller = {}
Controller.__index = Controller

-- Where a graph keeps its active states.
local Memory = {}
Memory.__index = Memory
function Memory:get(key) return self[key] end
function Memory:set(key, value) self[key] = value end
function Memory:contains(key) return self[key] ~= nil end
function Memory:forget(key) self[key] = nil end

function player_of(c)
  return c.player
end

-- Unless a variable has that name, `speed` is how fast the behavior is moving the entity.
local function read_inputs(c)
  for _, name in ipairs(INPUTS) do
    local value = c.values[name]
    if value == nil and name == "speed" then value = math.sqrt(c.velocity.x ^ 2 + c.velocity.z ^ 2) / SCALE end
    c.player.inputs[name] = value == true and 1 or value or 0
  end
end

function Controller.new(entity, options)
  options = options or {}
  local state = STATE_IDS[options.state] or options.state or FIRST_STATE
  if type(state) ~= "number" or state < 0 or state >= STATE_COUNT or state % 1 ~= 0 then
    error("There is no state " .. tostring(state) .. ".", 2)
  end
  if options.behavior and not decide then error("This module has no behavior.", 2) end
  local random = options.random or math.random
  if type(random) ~= "table" then random = { scripts = random, behavior = random, world = random } end
  local p = merged(new_player(state, random.scripts), {
    entity = entity, brain_random = random.behavior, reports = options.listener and {},
    inputs = {}, on_layer = {}, due = {}, waits = {}, endings = {}, showings = {},
  })
  local c = setmetatable({
    entity = entity, player = p, listener = options.listener, has_behavior = options.behavior,
    values = merged(FIRST_VALUES), places = {}, velocity = { x = 0, z = 0 }, world_random = random.world,
    memory = setmetatable({ first_tick = 0 }, Memory), tick = -1,
  }, Controller)
  -- With no behavior to move it, the mod sets whatever the blends read.
  for _, name in ipairs(options.behavior and {} or INPUTS) do
    if c.values[name] == nil then c.values[name] = 0 end
  end
  read_inputs(c)
  if not options.behavior then return c end
  c:set_place("home", entity:position())
  -- As in Segue, it has been in its first state's loop all along.
  local loop = LOOPS[state]
  if loop then
    local from_start = merged(loop.options, { fade = 0, start = 0 })
    plan_clip(p, p.main, { clip = loop.clip, blend = loop.blend, drives = loop.drives, options = from_start })
    make_due_calls(p)
    p.on_layer = {}
    for _, showing in pairs(p.showings) do showing.collected = SLACK end
  end
  return c
end

local function advance(c, ticks, has_more_to_come)
  local p = c.player
  p.steps, p.fault = 0, nil
  play(p, p.now + ticks)
  if p.steps >= MOST_STEPS and not p.fault then
    give_up(p, "A loop is endless or very long, and the main track never waits in it.")
    -- Its thousands of calls would flood the clients.
    p.due, p.reports = {}, p.reports and {}
  end
  make_due_calls(p, has_more_to_come and not p.fault)
  if p.fault then c.fault, p.due, p.waits = p.fault, {}, {} end
  for layer = 0, TOP_LAYER do
    if p.showings[layer] then steer(p, p.showings[layer]) end
    collect_events(p, p.showings[layer], p.now)
  end
end

local function think(c)
  local p = c.player
  c.tick = c.tick + 1
  advance(c, math.min(1, c.tick), true)
  hear_events(p)
  local move = decide(c)
  read_inputs(c)
  advance(c, 0)
  c.velocity = { x = 0, z = 0 }
  if move and not (is_on_hop(p) or terminal_pose(p) or c.values.pickedUp) then move(c) end
end

-- The listener is told last, so that it can call the controller.
local function tell_listener(c)
  local p = c.player
  local reports = p.reports
  if not reports then return end
  p.reports = {}
  for _, one in ipairs(reports) do
    if is_due(p, one) then c.listener(one.kind, one.name) else table.insert(p.reports, one) end
  end
end

function Controller:update(dt)
  local ticks = dt and dt * TICKS_PER_SECOND or 1
  if self.has_behavior then
    -- The behavior thinks on whole ticks, and its first is at once.
    self.time = self.time and self.time + ticks or 0
    while self.tick < whole(self.time) do think(self) end
  else
    advance(self, ticks)
    hear_events(self.player)
  end
  tell_listener(self)
end

-- Returns false if there is no such action, or if the entity is in a terminal state, or on its way
-- into one, and the action does not start there.
function Controller:push(action)
  local key = ACTION_KEYS[action] or action
  if not (ACTIONS[key] and push(self.player, key)) then return false end
  advance(self, 0)
  tell_listener(self)
  return true
end

-- The cut action's clip plays on until the next push fades it out, and layers play to their end.
function Controller:interrupt()
  interrupt(self.player)
end

function Controller:set(name, value)
  local old = self.values[name]
  if old == nil then error("There is no variable or sense " .. tostring(name) .. ".", 2) end
  if type(value) ~= type(old) then error(name .. " takes a " .. type(old) .. ".", 2) end
  self.values[name] = value
  if not self.has_behavior then read_inputs(self) end
end

function Controller:get(name)
  return self.values[name]
end

function Controller:trigger(name)
  self:set(name, true)
end

function Controller:set_place(thing, point)
  if not THINGS[thing] then error("There is no thing " .. tostring(thing) .. ".", 2) end
  self.places[thing] = point and { x = point.x, z = point.z }
end

-- The state's name, or its number if it has none.
function Controller:state()
  return STATE_NAMES[self.player.pose] or self.player.pose
end

-- True once all that was pushed ends within this tick. A push made now follows on with no gap.
function Controller:is_idle()
  return is_idle(self.player)
end

return Controller
