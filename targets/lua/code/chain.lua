-- Running the chain ---------------------------------------------------------------------------------

local BY_NAME = {}
for _, suggester in ipairs(CHAIN) do BY_NAME[suggester.name] = suggester end

function in_state(c, name)
  return c.memory:get(MEMORY.state) == name or (name == "waiting" and c.memory:get(MEMORY.waiting) == true)
end

local function ask(c)
  if not c.memory:contains(MEMORY.since) then c.memory:set(MEMORY.since, c.tick) end
  local visit = { time = (c.tick - c.memory:get(MEMORY.since)) / TICKS_PER_SECOND, done = true }
  for _, suggester in ipairs(CHAIN) do
    if suggester.when(c, visit) then
      local delay = suggester.delay and suggester.delay(c, visit) or 0
      -- The distance to an absent thing is endless, and waiting for that would stop the chain for good.
      if not (delay < math.huge) then delay = 0 end
      report(player_of(c), "state", suggester.name)
      if suggester.reset then suggester.reset(c) end
      if suggester.set then suggester.set(c, visit) end
      c.memory:set(MEMORY.state, suggester.name)
      c.memory:set(MEMORY.since, c.tick)
      c.memory:set(MEMORY.starts_at, finite(c.tick + delay * TICKS_PER_SECOND))
      return suggester
    end
  end
  c.memory:forget(MEMORY.state)
end

local function forget_state(c)
  c.memory:forget(MEMORY.state)
  c.memory:forget(MEMORY.since)
  c.memory:forget(MEMORY.waiting)
end

-- Returns how to move in this tick, if at all.
function decide(c)
  local answer, is_waiting = BY_NAME[c.memory:get(MEMORY.state)], c.memory:get(MEMORY.waiting)
  if not answer or (not is_waiting and is_idle(player_of(c))) then answer, is_waiting = ask(c), true end
  if answer and is_waiting and c.tick >= c.memory:get(MEMORY.starts_at) - SLACK then
    is_waiting = false
    if not is_idle(player_of(c)) then interrupt(player_of(c)) end
    push_for(c, answer)
  end
  c.memory:set(MEMORY.waiting, is_waiting)
  if not is_waiting then return answer.move end
  if WHILE_WAITING and is_idle(player_of(c)) then push_for(c, { push = WHILE_WAITING }) end
end
