-- Walks to a spot near its owner or home, and rests between trips.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local ARRIVED = 1.5
local STANDSTILL = 0.005 -- blocks a tick

-- An owned pet keeps well inside its follow distance, or follow_owner would cut the trip short.
local function roam_range(c)
    local species = c.pet.species
    if c.pet.wild then return species.roam_radius end
    return math.min(species.roam_radius, 0.8 * species.follow_distance)
end

local function rest(c)
    c.memory:set('wander_next', c.tick + c.settings.rest_ticks + math.random() * c.settings.rest_random_ticks)
end

return ai.module {
    id = 'fmm:pet/wander', revision = 1,
    settings = {
        speed = 0.15,
        walk_ticks = 120,       -- the longest trip
        stuck_ticks = 20,       -- without moving, before it gives up
        rest_ticks = 80,
        rest_random_ticks = 120 -- up to this many more
    },
    memories = {
        wander_to = 'position',
        wander_until = 'integer',
        -- At rest, when the next trip may start. On a trip, when it counts as stuck.
        wander_next = 'integer'
    },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/wander', priority = 20, probe_interval = 10,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                local anchor = c.pet.anchor
                if c.pet.staying or not anchor or c.tick < (c.memory:get('wander_next') or 0) then return false end
                local to = c.pet:ground_point(anchor, roam_range(c))
                if to then c.memory:set('wander_to', to) else rest(c) end
                return to ~= nil
            end,
            can_continue = function(c)
                return not c.pet.staying
                    and c.tick < c.memory:get('wander_until')
                    and c.tick < c.memory:get('wander_next')
                    and c.pet:distance_to(c.memory:get('wander_to')) > ARRIVED
            end,
            start = function(c)
                c.memory:set('wander_until', c.tick + c.settings.walk_ticks)
                c.memory:set('wander_next', c.tick + c.settings.stuck_ticks)
            end,
            tick = function(c)
                if c.pet.speed >= STANDSTILL then c.memory:set('wander_next', c.tick + c.settings.stuck_ticks) end
                c.pet:steer_to(c.memory:get('wander_to'), c.settings.speed * c.pet.species.speed)
            end,
            stop = function(c)
                c.memory:forget('wander_to')
                c.memory:forget('wander_until')
                rest(c)
            end
        }
    }
}
