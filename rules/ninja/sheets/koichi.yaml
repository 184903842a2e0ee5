rulebook: ninja
name: Koichi
training:
  - styles:
      - name: Willow School
        maneuvers: [basic_parry, grappling_block, arrow_parry, circle_kick, flying_kick]
  - maneuvers: [basic_parry, circle_kick]
  - maneuvers: [flying_kick, grappling_block]
