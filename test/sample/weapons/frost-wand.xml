<?xml version="1.0" encoding="UTF-8"?>
<weapon id="frost-wand" tier="2">
  <name>Frost Wand</name>
  <category>magic</category>
  <stats>
    <damage min="6" max="15"/>
    <weight>1.3</weight>
    <durability>170</durability>
  </stats>
  <spell school="fire">
    <mana>40</mana>
    <cooldown>9</cooldown>
    <charges>5</charges>
  </spell>
  <effects>
    <effect type="stun" chance="0.4"/>
  </effects>
  <price currency="silver">60</price>
</weapon>
