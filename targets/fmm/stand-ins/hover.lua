-- Bobs gently in the air whenever it has nothing else to do.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local GROUND_SEARCH = 12 -- blocks down

local function next_target(c)
    local species, target = c.pet.species, c.pet.position
    local ground = c.pet:ground_below(target, GROUND_SEARCH)
    local usual = ground and ground + species.hover_height or target.y
    if math.abs(target.y - usual) > c.settings.correct_above then
        target.y = usual
    else
        target.y = target.y + (math.random() - 0.5) * species.hover_variance
    end
    return target
end

return ai.module {
    id = 'fmm:pet/hover', revision = 1,
    settings = {
        speed = 0.03,
        bob_ticks = 30,     -- between bobs
        correct_above = 1.5 -- blocks off its hover height, before it goes back there
    },
    memories = { hover_target = 'position', hover_next_bob = 'integer' },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/hover', priority = 30, probe_interval = 4,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                return not c.pet.staying
            end,
            tick = function(c)
                if c.tick >= (c.memory:get('hover_next_bob') or 0) then
                    c.memory:set('hover_target', next_target(c))
                    c.memory:set('hover_next_bob', c.tick + c.settings.bob_ticks)
                end
                c.pet:steer_to(c.memory:get('hover_target'), c.settings.speed * c.pet.species.speed)
            end,
            stop = function(c)
                c.memory:forget('hover_target')
                c.memory:forget('hover_next_bob')
            end
        }
    }
}
