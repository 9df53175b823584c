-- Running the state machine -------------------------------------------------------------------------

-- The memories of the active global state, and of the active local one.
local GLOBAL = { name = MEMORY.global_state, since = MEMORY.global_since, pushed = MEMORY.global_pushed }
local LOCAL = { name = MEMORY.state, since = MEMORY.since, pushed = MEMORY.pushed }

function in_state(c, name)
  return c.memory:get(LOCAL.name) == name or c.memory:get(GLOBAL.name) == name
end

local function level_of(name)
  return STATES[name].global and GLOBAL or LOCAL
end

local function visit_on(c, level)
  return {
    time = (c.tick - c.memory:get(level.since)) / TICKS_PER_SECOND,
    done = c.memory:get(level.pushed) and is_idle(player_of(c)),
  }
end

local function choose(c, visit, choices)
  local holds, any_holds = {}, false
  for index, choice in ipairs(choices) do
    holds[index] = choice.when and choice.when(c, visit)
    any_holds = any_holds or holds[index]
  end
  local open, weights, total = {}, {}, 0
  for index, choice in ipairs(choices) do
    local weight = type(choice.weight) == "string" and c.settings[choice.weight] or choice.weight or 1
    local is_open = holds[index] or not (choice.when or (choice.otherwise and any_holds))
    if is_open and weight > 0 then
      open[#open + 1], weights[#weights + 1], total = choice, weight, total + weight
    end
  end
  if #open < 2 then return open[1] end
  local left = player_of(c).brain_random() * total
  for index, weight in ipairs(weights) do
    left = left - weight
    if left < 0 then return open[index] end
  end
  return open[#open]
end

local function run_rules(c, level, rules)
  for _, rule in ipairs(rules or {}) do
    local choice = choose(c, visit_on(c, level), rule)
    c.memory:set(level.pushed, true)
    if choice then
      if rule.interrupt then interrupt(player_of(c)) end
      push_for(c, choice)
      if choice.reset then choice.reset(c) end
    end
  end
end

local function enter(c, name)
  local state, level = STATES[name], level_of(name)
  c.memory:set(level.name, name)
  c.memory:set(level.since, c.tick)
  c.memory:set(level.pushed, not (state.on_entry or state.when_idle))
  report(player_of(c), "state", name)
  if state.set then state.set(c, visit_on(c, level)) end
  run_rules(c, level, state.on_entry)
  if state.starts then enter(c, state.starts) end
end

local function open_exit(c, level, name)
  local visit = visit_on(c, level)
  for _, exit in ipairs(FROM_ANY_STATE) do
    if exit.to ~= name and level_of(exit.to) == level and exit.when(c, visit) then return exit end
  end
  for _, exit in ipairs(STATES[name].exits or {}) do
    if exit.when(c, visit) then return exit end
  end
end

local function run_level(c, level)
  local name = c.memory:get(level.name)
  if not name then return end
  -- A state lasts at least a tick, so that two of them cannot hand over for ever.
  local exit = c.memory:get(level.since) < c.tick and open_exit(c, level, name)
  if exit and exit.reset then exit.reset(c) end
  if exit then enter(c, exit.to) end
  if is_idle(player_of(c)) then run_rules(c, level, STATES[c.memory:get(level.name)].when_idle) end
end

local function forget_state(c)
  c.memory:forget(GLOBAL.name)
  c.memory:forget(LOCAL.name)
end

-- Returns how to move in this tick, if at all.
function decide(c)
  for _, name in ipairs(FIRST_STATES) do
    if not c.memory:contains(level_of(name).name) then enter(c, name) end
  end
  run_level(c, GLOBAL)
  run_level(c, LOCAL)
  -- The global state may steer, but cannot move a creature whose local state stays put.
  local global, state = STATES[c.memory:get(GLOBAL.name)], STATES[c.memory:get(LOCAL.name)]
  if state and not state.move then return nil end
  return global and global.move or state and state.move
end
