-- Spends dry days perched on leaves, or just above the ground.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local SLOW_WITHIN = 1
local BOB_HEIGHT = 0.08
local BOB_TICKS = 60
local WAIT_AFTER_NO_PERCH = 100
local WAIT_AFTER_LEAVING = 40

local function wants_perch(c)
    local is_allowed = c.settings.pets
    if c.pet.wild then is_allowed = c.settings.wild end
    return is_allowed and c.pet.settled and c.pet.day and not c.pet.raining
end

return ai.module {
    id = 'fmm:pet/day_perch', revision = 1,
    settings = {
        height = 0.3,       -- above the perch
        search_radius = 2,  -- blocks to the side
        wild = true,        -- wild ones do it
        pets = true,        -- owned ones do it
        speed = 0.06,
        settle_speed = 0.03 -- for the last block
    },
    memories = {
        day_perch_spot = 'position', day_perch_target = 'position',
        day_perch_next_try = 'integer', day_perch_next_bob = 'integer'
    },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/day_perch', priority = 18, probe_interval = 10,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                if not wants_perch(c) or c.tick < (c.memory:get('day_perch_next_try') or 0) then return false end
                local spot = c.pet:find_perch(c.settings.height, c.settings.search_radius)
                if spot then
                    c.memory:set('day_perch_spot', spot)
                else
                    c.memory:set('day_perch_next_try', c.tick + WAIT_AFTER_NO_PERCH)
                end
                return spot ~= nil
            end,
            can_continue = wants_perch,
            tick = function(c)
                if c.tick >= (c.memory:get('day_perch_next_bob') or 0) then
                    local target = c.memory:get('day_perch_spot')
                    target.y = target.y + math.random() * BOB_HEIGHT
                    c.memory:set('day_perch_target', target)
                    c.memory:set('day_perch_next_bob', c.tick + BOB_TICKS)
                end
                local target = c.memory:get('day_perch_target')
                local speed = c.pet:distance_to(target) <= SLOW_WITHIN and c.settings.settle_speed or c.settings.speed
                c.pet:steer_to(target, speed * c.pet.species.speed)
            end,
            stop = function(c)
                c.memory:forget('day_perch_spot')
                c.memory:forget('day_perch_target')
                c.memory:forget('day_perch_next_bob')
                c.memory:set('day_perch_next_try', c.tick + WAIT_AFTER_LEAVING)
            end
        }
    }
}
