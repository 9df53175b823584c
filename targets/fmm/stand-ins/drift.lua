-- Floats to a spot in the air near its owner or home, and rests between trips.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local ARRIVED = 0.5
local STANDSTILL = 0.005 -- blocks a tick

-- An owned pet keeps well inside its follow distance, or follow_owner would cut the trip short.
local function roam_range(c)
    local species = c.pet.species
    if c.pet.wild then return species.roam_radius end
    return math.min(species.roam_radius, 0.8 * species.follow_distance)
end

local function rest(c)
    c.memory:set('drift_next', c.tick + c.settings.rest_ticks + math.random() * c.settings.rest_random_ticks)
end

return ai.module {
    id = 'fmm:pet/drift', revision = 1,
    settings = {
        speed = 0.06,
        drift_ticks = 160,      -- the longest trip
        rest_ticks = 60,
        rest_random_ticks = 80, -- up to this many more
        stuck_ticks = 20        -- without moving, before it gives up
    },
    memories = {
        drift_to = 'position',
        drift_until = 'integer',
        -- At rest, when the next trip may start. On a trip, when it counts as stuck.
        drift_next = 'integer'
    },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/drift', priority = 20, probe_interval = 10,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                local anchor = c.pet.anchor
                if c.pet.staying or not anchor or c.tick < (c.memory:get('drift_next') or 0) then return false end
                local to = c.pet:hover_point(anchor, roam_range(c))
                if to then c.memory:set('drift_to', to) else rest(c) end
                return to ~= nil
            end,
            can_continue = function(c)
                return not c.pet.staying
                    and c.tick < c.memory:get('drift_until')
                    and c.tick < c.memory:get('drift_next')
                    and c.pet:distance_to(c.memory:get('drift_to')) > ARRIVED
            end,
            start = function(c)
                c.memory:set('drift_until', c.tick + c.settings.drift_ticks)
                c.memory:set('drift_next', c.tick + c.settings.stuck_ticks)
            end,
            tick = function(c)
                if c.pet.speed >= STANDSTILL then c.memory:set('drift_next', c.tick + c.settings.stuck_ticks) end
                c.pet:steer_to(c.memory:get('drift_to'), c.settings.speed * c.pet.species.speed)
            end,
            stop = function(c)
                c.memory:forget('drift_to')
                c.memory:forget('drift_until')
                rest(c)
            end
        }
    }
}
