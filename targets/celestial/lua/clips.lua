-- Timing clips --------------------------------------------------------------------------------------
-- A step is planned when its script reaches it, and its call is made in the tick where it is due.

local TOP_LAYER = 7

local function clamp(value, lowest, highest)
  return math.min(highest, math.max(lowest, value))
end

local function merged(base, changes)
  local result = {}
  for key, value in pairs(base or {}) do result[key] = value end
  for key, value in pairs(changes or {}) do result[key] = value end
  return result
end

-- Keeps a list in order of time. Of two entries at one time, the older comes first.
local function schedule(list, entry)
  local place = #list + 1
  while place > 1 and list[place - 1].at > entry.at do place = place - 1 end
  table.insert(list, place, entry)
end

local function within_pass(position, length)
  return length > 0 and math.max(0, position - math.floor((position + SLACK) / length) * length) or 0
end

-- Celestial plays one clip on a layer, so a blend shows the one that is nearest to its variables.
local function nearest_point(p, blend)
  local nearest, least = nil, math.huge
  for _, point in ipairs(blend.points) do
    local gap = 0
    for axis, name in ipairs(blend.inputs) do gap = gap + (p.inputs[name] - point.at[axis]) ^ 2 end
    if gap < least then nearest, least = point, gap end
  end
  return nearest or blend.points[1]
end

local function position_at(call, at)
  return call.from + (at - call.at) / TICKS_PER_SECOND * (call.options.speed or 1)
end

-- Where a clip has got to, if it is already looping on its layer.
local function phase_of(before, step, options, at)
  if not (before and before.options.loop) or before.ends then return nil end
  if before.blend ~= BLENDS[step.blend] or not (step.blend or before.clip == step.clip) then return nil end
  if (not before.options.root_motion) ~= (not options.root_motion) then return nil end
  local length = CLIPS[before.clip].seconds
  return length > 0 and within_pass(position_at(before, at), length) or nil
end

-- A baked transition starts from the end of the clip before it, so it fits only there.
local function baked_join(before, step, clip, at)
  local joins = before and JOINS[step.join] and JOINS[step.join][before.clip]
  if not joins or before.blend or before.drives or before.ends or (before.options.speed or 1) ~= 1 then return nil end
  local past_end = position_at(before, at) - CLIPS[before.clip].seconds
  if before.options.loop and past_end > 0 then past_end = within_pass(past_end, CLIPS[before.clip].seconds) end
  return past_end > -SLACK and past_end < 1 / TICKS_PER_SECOND and joins[clip] or nil
end

local function showing_of(clip, options, from, at)
  return {
    clip = clip, began = at, from = from, speed = options.speed or 1, loop = options.loop,
    length = CLIPS[clip].seconds, events = CLIPS[clip].events or {},
  }
end

-- Schedules a clip step. Returns the seconds for which its script waits, and whether it is the body's loop.
local function plan_clip(p, track, step)
  local at, blend, options = track.at, BLENDS[step.blend], merged(step.options)
  local clip = step.clip or nearest_point(p, blend).clip
  local length = CLIPS[clip].seconds
  -- In a layered action, a clip that names no layer takes the action's, and plays once.
  local beside = options.layer == nil and track.layer
  options.layer = options.layer or (beside and clamp(beside + 1, 1, TOP_LAYER)) or 0
  if options.loop == nil then options.loop = not beside and CLIPS[clip].loop end
  if options.hold == nil then options.hold = options.layer == 0 end
  if step.drives and step.drives.speed and not options.loop then options.speed = p.inputs[step.drives.speed] end

  local before, speed = p.on_layer[options.layer], options.speed or 1
  local phase = options.loop and not options.start and phase_of(before, step, options, at)
  local join = not phase and options.layer == 0 and baked_join(before, step, clip, at)
  options.start = join and join.start or options.start
  local first, last = 0, length
  if speed < 0 then first, last = length, 0 end
  local to = clamp(step.to or last, 0, length)
  local from = phase or clamp(options.start or 0, 0, length)
  if not phase then
    if from == 0 then from = first end
  elseif speed ~= 0 and (speed < 0 and from - to or to - from) < SLACK then
    -- The loop is past the step's end already, so it has to come round again.
    from = from + first - last
  end
  local seconds = step.seconds or (speed == 0 and 0 or math.max(0, (to - from) / speed))

  local call = {
    at = at, clip = clip, options = options, from = from, continues = phase,
    blend = blend, drives = step.drives, baked = join and join.clip and join,
  }
  if step.to or (step.seconds and options.layer > 0) then call.ends = at + seconds * TICKS_PER_SECOND end
  p.on_layer[options.layer] = call
  schedule(p.due, call)
  notice_guards(p, showing_of(clip, options, from, at))
  if not (options.layer == 0 or beside or step.wait) then seconds = 0 end
  -- An interruption cannot come before the end of a wait that has been played out.
  if track.layer then schedule(p.waits, { at = at + seconds * TICKS_PER_SECOND }) end
  return seconds, not track.layer and options.layer == 0 and options.loop
end

-- `interrupter` is the action after which this step's loop goes on.
function run_own_step(p, track, step, interrupter)
  if step.stop then
    if step.layer then p.on_layer[step.layer] = nil else p.on_layer = {} end
    schedule(p.due, { at = track.at, stop = true, layer = step.layer, fade = step.fade })
  elseif step.crossfade then
    local loop = LOOPS[step.into or p.pose]
    if not loop then return end
    local fading = merged(loop, { options = merged(loop.options, { fade = step.crossfade, start = step.start }) })
    fading.seconds, fading.join = step.crossfade, step.join
    return (plan_clip(p, track, fading))
  elseif interrupter then
    local back = interrupter.back or {}
    local options = merged(step.options, { fade = back.fade })
    plan_clip(p, track, merged(step, { options = options, seconds = 0, join = back.join }))
  else
    return plan_clip(p, track, step)
  end
end

local function stop_before(state, start)
  local via, stop = ROUTES[state].via, nil
  for index = 1, #via, 2 do
    if via[index] > start then break end
    stop = via[index + 1]
  end
  return stop
end

-- With no route there are no hops: the pose jumps.
function hops_between(start, state)
  local hops = {}
  if start == state or not ROUTES[start] or not ROUTES[state] then return hops end
  local last = ROUTES[state].last
  local stop = last and last[start] or stop_before(state, start)
  while stop do
    table.insert(hops, 1, ROUTES[state].hops[stop])
    state = stop
    stop = state ~= start and stop_before(state, start)
  end
  return hops
end
