-- The controller ------------------------------------------------------------------------------------

local Controller = {}
Controller.__index = Controller

-- options.state: a state's name or number. options.random: gives a number from 0 up to, but not, 1.
function Controller.new(entity, options)
  options = options or {}
  local state = STATE_IDS[options.state] or options.state or FIRST_STATE
  if type(state) ~= "number" or state < 0 or state >= STATE_COUNT or state % 1 ~= 0 then
    error("There is no state " .. tostring(state) .. ".", 2)
  end
  return setmetatable({
    entity = entity,
    random = options.random or math.random,
    current = state,
    terminal = TERMINAL[state] and state or nil,
    queue = {},
    -- In ticks. The clock is when the next step starts. It keeps its fraction, so nothing drifts.
    now = 0,
    main = { clock = 0 },
    -- The latest time, in ticks, at which a wait has ended. It can be later within this tick.
    reached = 0,
    stored = {},
    on_layer = {},
    due = {},
    endings = {},
  }, Controller)
end

local function start_next(self)
  local id, main = table.remove(self.queue, 1), self.main
  self.running = coroutine.create(function()
    local started = main.clock
    call_action(self, id, main, 0)
    -- A push takes a tick even if it plays nothing.
    main.clock = math.max(main.clock, whole(started) + 1)
  end)
end

-- Moves time on by dt seconds, or by one tick, and makes the calls that are due.
function Controller:update(dt)
  local main, fault = self.main, nil
  if not self.running then main.clock = math.max(main.clock, whole(self.now)) end
  self.now = self.now + (dt and dt * TICKS_PER_SECOND or 1)
  self.steps = 0
  while whole(main.clock) <= whole(self.now) and (self.running or self.queue[1]) do
    if not self.running then start_next(self) end
    local ok, message = coroutine.resume(self.running)
    if message or coroutine.status(self.running) == "dead" then self.running = nil end
    if not ok then error(message, 0) end
    if message then fault, self.fault, self.queue = message, message, {} end
  end
  make_due_calls(self)
  if fault then self.due = {} end
end

-- Queues an action, by name or id, with the route to it. If nothing is playing, it starts at once.
-- An action that interrupts drops what is playing first. Returns false if there is no such action,
-- or if the entity is in a terminal state, or on its way into one, and the action does not start there.
function Controller:push(action)
  local id = ACTION_IDS[action] or action
  local pushed = ACTIONS[id]
  if not pushed or (self.terminal and pushed.from ~= self.terminal) then return false end
  if pushed.interrupts then self:interrupt() end
  self.terminal = TERMINAL[pushed.to] and pushed.to or nil
  self.queue[#self.queue + 1] = id
  self:update(0)
  return true
end

-- Drops the action that is playing and all that wait. The state stays where that action started.
-- Its clip plays on until the next push fades it out, and layers play to their end.
function Controller:interrupt()
  if self.terminal then return end
  self.running, self.queue = nil, {}
  self.main.clock = math.max(whole(self.now), self.reached)
end

-- The state's name, or its number if it has none.
function Controller:state()
  return STATE_NAMES[self.current] or self.current
end

-- True once all that was pushed ends within this tick. A push made now follows on with no gap.
function Controller:is_idle()
  return not self.running and not self.queue[1] and whole(self.main.clock) <= whole(self.now)
end

return Controller
