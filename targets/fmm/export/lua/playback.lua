-- Showing animations --------------------------------------------------------------------------------
-- The plugin plays an animation once, over its own idle or walk, and does not say when it ends. So this
-- counts the ticks that each takes.

local HELD_SECONDS = 1

-- A memory cannot hold a list, so what is playing is kept here. Each pet runs its own copy of this file.
local player

function player_of()
  return player
end

function hops_between(from, to)
  return ROUTES[from] and ROUTES[from][to]
end

local function start_animation(name)
  local animation = ANIMATIONS[name] or {}
  -- Asking for the plugin's own idle or walk would leave the last animation playing over it.
  if animation.is_base then player.pet:play_animation(END_ANIMATION) end
  player.pet:play_animation(animation.as or name)
end

-- Leaves the pet to the plugin's own idle and walk.
local function end_animation()
  if player.showing then player.pet:play_animation(END_ANIMATION) end
  player.showing = nil
end

local function replace_showing(at, showing)
  collect_events(player, player.showing, at, true)
  showing.from, showing.speed, showing.passes = 0, 1, 1
  showing.ticks = showing.length * TICKS_PER_SECOND
  player.showing = showing
  notice_guards(player, showing)
end

-- Returns the seconds left of the animation, and whether it loops. A loop that is already showing goes on where it is.
local function show(step, at)
  local animation, showing = ANIMATIONS[step.play], player.showing
  local length, loop = animation.seconds, step.loop
  if loop == nil then loop = animation.loop end
  if loop and showing and showing.loop and showing.name == step.play then
    local position = (at - showing.began) / TICKS_PER_SECOND
    return length - math.max(0, position - math.floor((position + SLACK) / length) * length), loop
  end
  replace_showing(at, {
    name = step.play, loop = loop, began = at, length = length,
    events = step.events or animation.events or {}, held = animation.held,
  })
  -- A fade starts from the end of the animation before it, so one that is cut short has none.
  local has_ended = showing and (showing.loop or at + SLACK >= showing.began + showing.ticks)
  local faded = has_ended and step.after and step.after[showing.holds or showing.name]
  start_animation(faded or step.play)
  return length, loop
end

-- Follows an animation that has ended with a loop of its last frame.
local function hold(showing)
  if player.now < whole(showing.began) + math.ceil(showing.ticks - SLACK) then return end
  replace_showing(showing.began + showing.ticks, {
    name = showing.held, holds = showing.name, loop = true, began = player.now, length = HELD_SECONDS, events = {},
  })
  start_animation(showing.held)
end

local function replay_loop()
  local showing = player.showing
  if not showing then return end
  if not showing.loop then return showing.held and hold(showing) end
  local passes = math.ceil((player.now + 1 - SLACK - showing.began) / showing.ticks)
  if passes <= showing.passes then return end
  showing.passes = passes
  start_animation(showing.name)
end

function run_own_step(p, track, step)
  if step.play then
    local left, loops = show(step, track.at)
    return step.seconds or left, loops
  elseif step.get_up then
    if p.pose ~= WALKING_POSE and not TERMINAL[p.pose] then route_to(p, track, STANDING_POSE) end
  elseif step.raise then
    table.insert(p.coming_events, { name = step.raise, at = p.now })
  elseif step.stop then
    collect_events(p, p.showing, track.at, true)
    end_animation()
  end
  return step.wait
end
