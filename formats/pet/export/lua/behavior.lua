-- The behavior --------------------------------------------------------------------------------------

-- While another behavior had the pet, the plugin showed its own idle and walk. So the graph begins
-- again, from standing. Its variables keep their values.
local function start(c)
  local is_first = not c.memory:contains(MEMORY.first_tick)
  if is_first then
    c.memory:set(MEMORY.first_tick, c.tick)
    for memory, setting in pairs(VARIABLES) do c.memory:set(memory, c.settings[setting]) end
  end
  c.memory:set(MEMORY.started_at, c.pet.position)
  forget_state(c)
  reset_player(c, is_first and FIRST_POSE or STANDING_POSE)
end

local function tick(c)
  player.now, player.steps = c.tick - player.origin, 0
  play(c)
  hear_events()
  local move = decide(c)
  play(c)
  replay_loop(c)
  -- The pet stands still while it changes pose.
  local is_moving = move and player.open_hops == 0 and move(c)
  if player.was_moving and not is_moving then c.pet:stop() end
  player.was_moving = is_moving
end

local function stop(c)
  forget_state(c)
  c.pet:stop()
end
