-- Running scripts -----------------------------------------------------------------------------------
-- A push runs in a coroutine, which yields while the main track waits for a clip. A layered action
-- is planned to its end at once, on a track with a clock of its own.

-- Only a loop that never waits takes this many steps in one update.
local MOST_STEPS = 10000

-- The coroutine is not resumed after this.
local function give_up(fault)
  coroutine.yield(fault)
end

local function spend(self)
  self.steps = self.steps + 1
  if self.steps <= MOST_STEPS then return end
  -- Its thousands of calls would flood the clients.
  self.due = {}
  give_up("A loop is endless or very long, and the main track never waits in it.")
end

local function draw(self, operand)
  if type(operand) == "number" then return operand end
  local one = draw(self, operand[1])
  local other = draw(self, operand[2])
  return math.min(one, other) + math.floor(self.random() * (math.abs(other - one) + 1))
end

local function wait(self, track, seconds)
  if seconds == 0 then return end
  track.clock = track.clock + seconds * TICKS_PER_SECOND
  if not track.layer and whole(track.clock) > whole(self.now) then coroutine.yield() end
  schedule(self.due, { at = track.clock / TICKS_PER_SECOND, is_mark = true })
end

local function stop_before(state, start)
  local via, stop = ROUTES[state].via, nil
  for index = 1, #via, 2 do
    if via[index] > start then break end
    stop = via[index + 1]
  end
  return stop
end

-- The hops from one state to another, last first. With no route there are none: the pose jumps.
local function hops_between(start, state)
  local hops = {}
  if start == state or not ROUTES[start] or not ROUTES[state] then return hops end
  local last = ROUTES[state].last
  local stop = last and last[start] or stop_before(state, start)
  while stop do
    hops[#hops + 1] = ROUTES[state].hops[stop]
    state = stop
    stop = state ~= start and stop_before(state, start)
  end
  return hops
end

local run_steps

local function enter(self, track, state)
  if not track.layer and state ~= WILDCARD then self.current = state end
end

-- Returns the number of the script that it played.
local function perform(self, id, track, depth, recalled)
  if depth > MOST_DEPTH then
    give_up("Calls nest past the limit of " .. MOST_DEPTH .. " at action " .. id .. ".")
  end
  spend(self)
  local action, script = ACTIONS[id], nil
  if #action.scripts > 0 then
    -- Drawn even when recalled, as in Segue, so that the same random numbers give the same run.
    script = draw(self, { 1, #action.scripts })
    script = recalled or script
  end
  enter(self, track, action.from)
  if script then run_steps(self, action.scripts[script], track, depth) end
  enter(self, track, action.to)
  return script
end

local function route_to(self, id, track, depth)
  if track.layer or not ACTIONS[id] then return end
  local hops = hops_between(self.current, ACTIONS[id].from)
  for index = #hops, 1, -1 do perform(self, hops[index], track, depth) end
end

local function call_action(self, id, track, depth, recalled)
  route_to(self, id, track, depth)
  return ACTIONS[id] and perform(self, id, track, depth, recalled)
end

local function run_call(self, step, track, depth)
  local id = draw(self, step.call or step.beside)
  local times = draw(self, step.times or 1)
  if step.beside then track = { clock = track.clock, layer = draw(self, step.layer) } end
  for _ = 1, times do
    spend(self)
    local script = call_action(self, id, track, depth + 1, step.recall and self.stored[id])
    if step.store and script then self.stored[id] = script end
  end
end

-- Returns false once a step has finished the script.
function run_steps(self, steps, track, depth)
  for index = 1, #steps do
    local step = steps[index]
    spend(self)
    if step.clip then
      wait(self, track, plan_clip(self, step, track))
    elseif step.stop then
      plan_stop(self, step, track)
    elseif step.call or step.beside then
      run_call(self, step, track, depth)
    elseif step.route then
      route_to(self, draw(self, step.route), track, depth + 1)
    elseif step.loop then
      local times, pass = draw(self, step.loop), 0
      while pass < times or times == ENDLESS do
        pass = pass + 1
        spend(self)
        if not run_steps(self, step.steps, track, depth) then return false end
      end
    elseif step.chance then
      local percent = draw(self, step.chance)
      local branch = self.random() * 100 < percent and step.steps or step.otherwise
      if branch and not run_steps(self, branch, track, depth) then return false end
    elseif step.finish then
      return false
    end
  end
  return true
end
