-- Making Celestial's calls --------------------------------------------------------------------------

-- Faster than this many times its own rate, a gait no longer reads as one.
local FASTEST_RATE = 3
-- A call can come up to a tick early, so a baked transition fades in over that long.
local BAKED_FADE = 1 / TICKS_PER_SECOND

local function name_of(clip)
  return CLIPS[clip].as or clip
end

-- The rate at which a gait's feet keep up with the blend's variables.
local function rate_of(p, blend, point)
  local along, reach = 0, 0
  for axis, name in ipairs(blend.inputs) do
    along, reach = along + p.inputs[name] * point.at[axis], reach + point.at[axis] ^ 2
  end
  if not point.pace or along == 0 then return 1 end
  return clamp(along / math.sqrt(reach) / point.pace, -FASTEST_RATE, FASTEST_RATE)
end

-- A call's options with the variables as they are now, and for a blend the point that shows.
local function steered(p, call)
  local options, drives = merged(call.options), call.drives or {}
  local point = call.blend and nearest_point(p, call.blend)
  if drives.speed and options.loop then options.speed = p.inputs[drives.speed] end
  if drives.weight then options.weight = clamp(p.inputs[drives.weight], 0, 1) end
  if point then
    options.speed, options.root_motion = (options.speed or 1) * rate_of(p, call.blend, point), point.travels
  end
  return options, point
end

local function position_of(showing, at)
  local position = showing.from + (at - showing.began) / TICKS_PER_SECOND * showing.speed
  return showing.loop and within_pass(position, showing.length) or clamp(position, 0, showing.length)
end

-- Ends the events of what a layer shows, and gives it another showing, or none.
local function replace_showing(p, layer, at, showing)
  collect_events(p, p.showings[layer], at, true)
  p.showings[layer] = showing
end

-- Lets a clip play on from where it is, at another speed.
local function change_speed(p, showing, at, speed)
  if (speed or 1) == showing.speed then return end
  collect_events(p, showing, at)
  showing.from, showing.began, showing.speed = position_of(showing, at), at, speed or 1
end

local function start_clip(p, call, at, from, options, point)
  local showing = showing_of(point and point.clip or call.clip, options, from, at)
  showing.call, showing.point, showing.weight = call, point, options.weight
  replace_showing(p, options.layer, at, showing)
  return showing
end

local function make_call(p, call)
  local entity, endings = p.entity, p.endings
  local layer = call.options and call.options.layer or call.layer
  for index = #endings, 1, -1 do
    if not layer or endings[index].options.layer == layer then table.remove(endings, index) end
  end
  if call.stop then
    for stopped = layer or 0, layer or TOP_LAYER do replace_showing(p, stopped, call.at, nil) end
    return entity:anim_stop(layer, call.fade)
  end
  if call.ends then schedule(endings, { at = call.ends, options = call.options }) end
  local showing, options, point = p.showings[layer], steered(p, call)
  if call.continues and showing then
    showing.call = call
    if showing.baked_until or call.blend then return end
    change_speed(p, showing, call.at, options.speed)
    return entity:anim_play(name_of(call.clip), options)
  end
  showing = start_clip(p, call, call.at, call.from, options, point)
  if call.baked and showing.clip == call.clip then
    showing.baked_until = whole(call.at) + call.baked.ticks
    local own = { loop = false, hold = true, fade = BAKED_FADE, root_motion = options.root_motion }
    return entity:anim_play(call.baked.clip, own)
  end
  -- Asking for the clip that is playing would not restart it.
  if entity:anim_clip(layer) == name_of(showing.clip) then entity:anim_stop(layer, options.fade) end
  entity:anim_play(name_of(showing.clip), options)
end

-- Ends a part of a clip, which would otherwise play on.
local function make_ending(p, ending)
  local options = ending.options
  replace_showing(p, options.layer, ending.at, nil)
  if options.hold then
    p.entity:anim_layer(options.layer, { speed = 0 })
  else
    p.entity:anim_stop(options.layer, options.fade)
  end
end

local function is_due(p, entry)
  return entry ~= nil and whole(entry.at) <= whole(p.now)
end

-- Makes the calls that fall within this tick. While the behavior is still to push, those that are
-- later in the tick wait, so that all are made in order.
local function make_due_calls(p, has_more_to_come)
  local function is_ready(entry)
    return is_due(p, entry) and not (has_more_to_come and entry.at > p.now + SLACK)
  end
  while is_due(p, p.waits[1]) do p.reached = math.max(p.reached, table.remove(p.waits, 1).at) end
  while true do
    local call, ending = is_ready(p.due[1]) and p.due[1], p.endings[1]
    if call and not (ending and ending.at <= call.at + 20 * SLACK) then
      make_call(p, table.remove(p.due, 1))
    elseif call or is_ready(ending) then
      make_ending(p, table.remove(p.endings, 1))
    else
      return
    end
  end
end

-- Where to enter one gait, so that its feet stand as they do in another.
local function in_step(showing, point, at)
  local old = showing.point
  if not (old.phase and point.phase) then return 0 end
  local strides = (position_of(showing, at) - old.phase) / showing.length * (old.cycles or 1)
  local length = CLIPS[point.clip].seconds
  return within_pass(point.phase + strides % 1 * length / (point.cycles or 1), length)
end

-- Hands over from a baked transition to the clip itself, and lets what is showing follow its variables.
local function steer(p, showing)
  local call, at = showing.call, math.max(p.now, showing.began)
  if not (showing.baked_until or call.blend or call.drives) then return end
  local options, point = steered(p, call)
  if showing.baked_until then
    if whole(p.now) < showing.baked_until then return end
    local played = showing.began + whole(p.now) - whole(showing.began)
    showing.baked_until, options.fade, options.start = nil, 0, position_of(showing, played)
    options.speed = showing.speed
    p.entity:anim_play(name_of(showing.clip), options)
  elseif point ~= showing.point then
    options.fade, options.start = call.blend.damp, in_step(showing, point, at)
    start_clip(p, call, at, options.start, options, point)
    p.entity:anim_play(name_of(point.clip), options)
  elseif (options.speed or 1) ~= showing.speed or options.weight ~= showing.weight then
    change_speed(p, showing, at, options.speed)
    showing.weight = options.weight
    p.entity:anim_layer(options.layer, { speed = options.speed, weight = options.weight })
  end
end
