<?xml version="1.0" encoding="UTF-8"?>
<weapon id="ember-staff" tier="2">
  <name>Ember Staff</name>
  <category>magic</category>
  <stats>
    <damage min="11" max="17"/>
    <weight>3.3</weight>
  </stats>
  <spell school="wood">
    <mana>45</mana>
    <cooldown>10</cooldown>
    <charges>4</charges>
  </spell>
  <price currency="silver">345</price>
</weapon>
