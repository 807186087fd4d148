<?xml version="1.0" encoding="UTF-8"?>
<weapon id="tide-staff" tier="3">
  <name>Tide Staff</name>
  <category>magic</category>
  <stats>
    <damage min="2" max="11"/>
    <weight>3.3</weight>
  </stats>
  <spell school="wood">
    <mana>10</mana>
    <cooldown>8</cooldown>
    <charges>5</charges>
  </spell>
  <effects>
    <effect type="bleed" chance="0.2"/>
    <effect type="slow" chance="0.1"/>
  </effects>
  <price currency="silver">65</price>
</weapon>
