-- Trots after scents and sniffs them out by day, and curls up to sleep at night.

-- The plugin plays an animation over its own idle or walk, and does not say when it ends. These are the lengths in ticks.
local CLIP_TICKS = {
    sniff = 32, interact = 30,
    idle_to_sit = 12, sit = 60, sit_to_sleep = 24, sleep = 80, sleep_to_sit = 20, sit_to_idle = 10
}

-- What follows each clip on the way down to sleep, and on the way back up.
local DOZING = {
    idle = 'idle_to_sit', idle_to_sit = 'sit', sit = 'sit_to_sleep', sit_to_sleep = 'sleep', sleep = 'sleep',
    sleep_to_sit = 'sit', sit_to_idle = 'idle_to_sit'
}
local WAKING = {
    sit_to_sleep = 'sleep_to_sit', sleep = 'sleep_to_sit',
    sleep_to_sit = 'sit_to_idle', sit = 'sit_to_idle', idle_to_sit = 'sit_to_idle'
}

local ARRIVED = 1       -- blocks
local SCENT_TICKS = 160 -- then it fades, so that one out of reach is given up

-- A memory set with a third argument is forgotten after that many ticks, which makes it a timer.
local function play(c, clip)
    c.pet:play_animation(clip)
    c.memory:set('forage_clip', clip)
    c.memory:set('forage_busy', true, CLIP_TICKS[clip])
end

local function is_busy(c)
    return c.memory:contains('forage_busy')
end

local function forget_clip(c)
    c.memory:forget('forage_clip')
    c.memory:forget('forage_busy')
end

local function is_sleepy(c)
    return c.pet.night and c.pet.settled
end

-- A sensor never moves the pet. This one only leaves a scent for the behavior below to find.
local nose = ai.sensor {
    id = 'fmm:pet/forage_nose', interval = 10,
    sense = function(c)
        if c.pet.night or not c.pet.settled then return end
        if c.memory:contains('forage_scent') or c.memory:contains('forage_full') then return end
        local scent = c.pet:ground_point(c.pet.anchor, c.settings.radius)
        if scent then c.memory:set('forage_scent', scent, SCENT_TICKS) end
    end
}

-- At 18 it goes before wander (20), and follow_owner (10) takes over when the owner walks off.
local forage = ai.behavior {
    id = 'fmm:pet/forage', priority = 18, probe_interval = 5,
    controls = { ai.controls.move, ai.controls.look },
    can_start = function(c)
        return c.pet.day and c.memory:contains('forage_scent')
    end,
    can_continue = function(c)
        return is_busy(c) or (c.pet.day and c.memory:contains('forage_scent'))
    end,
    start = function(c)
        c.memory:set('forage_sniffs', 0)
    end,
    tick = function(c)
        if is_busy(c) then return end
        local scent, sniffs = c.memory:get('forage_scent'), c.memory:get('forage_sniffs')
        if sniffs == 0 and c.pet:distance_to(scent) > ARRIVED then
            c.pet:steer_to(scent, c.settings.speed * c.pet.species.speed)
        elseif sniffs < c.settings.sniffs then
            c.pet:stop()
            play(c, 'sniff')
            c.memory:set('forage_sniffs', sniffs + 1)
            c.memory:set('forage_scent', scent, SCENT_TICKS) -- fresh, right under its nose
        else
            -- A beetle! It sits up and waves.
            if math.random() < c.settings.luck then play(c, 'interact') end
            c.memory:forget('forage_scent')
            c.memory:set('forage_full', true, math.max(1, c.settings.full_seconds * 20))
        end
    end,
    stop = function(c)
        -- Asking for walk would not end the sniff, and it would slide off with its nose down. An empty animation does.
        if is_busy(c) then c.pet:play_animation('graph_end') end
        c.memory:forget('forage_scent')
        forget_clip(c)
    end
}

-- At 8 it goes before follow_owner, so that it gets up properly before it runs after its owner.
local nap = ai.behavior {
    id = 'fmm:pet/forage_nap', priority = 8, probe_interval = 10,
    controls = { ai.controls.move, ai.controls.look },
    can_start = is_sleepy,
    can_continue = function(c)
        return is_sleepy(c) or is_busy(c) or WAKING[c.memory:get('forage_clip')] ~= nil
    end,
    tick = function(c)
        local clip = c.memory:get('forage_clip') or 'idle'
        if is_sleepy(c) then
            if not is_busy(c) then play(c, DOZING[clip]) end
        elseif not is_busy(c) or clip == 'sleep' or clip == 'sit' then
            -- The two loops can be left at any time. A transition has to play to its end.
            play(c, WAKING[clip])
        end
    end,
    stop = function(c, reason)
        -- Told to stay: it jumps to its feet.
        if reason == 'preempted' then c.pet:play_animation('sit_to_idle') end
        forget_clip(c)
    end
}

return ai.module {
    id = 'fmm:pet/forage', revision = 1,
    settings = {
        radius = 4,      -- blocks around its owner, or its home when wild
        speed = 0.2,
        sniffs = 3,
        luck = 0.5,      -- the chance of finding something
        full_seconds = 8 -- before it picks up another scent
    },
    memories = {
        forage_scent = 'position', forage_sniffs = 'integer', forage_full = 'boolean',
        forage_clip = 'string', forage_busy = 'boolean'
    },
    behaviors = { forage, nap },
    sensors = { nose }
}
