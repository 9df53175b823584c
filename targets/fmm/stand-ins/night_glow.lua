-- Glows at night, and goes dark by day.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

return ai.module {
    id = 'fmm:pet/night_glow', revision = 1,
    settings = {
        night_only = true,
        light = 15,               -- 0 to 15
        lantern_bone = 'lantern', -- a model with this bone also loops the animation
        animation = 'glow'
    },
    sensors = {
        ai.sensor {
            id = 'fmm:pet/night_glow', interval = 40,
            sense = function(c)
                local s = c.settings
                if c.pet.night or not s.night_only then
                    c.pet:set_glow(s.light, s.lantern_bone, s.animation)
                else
                    c.pet:clear_glow()
                end
            end
        }
    }
}
