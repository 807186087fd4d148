<?xml version="1.0" encoding="UTF-8"?>
<weapon id="boar-spear" tier="1">
  <name>Boar Spear</name>
  <category>melee</category>
  <stats>
    <damage min="8" max="11"/>
    <weight>1.9</weight>
    <durability>50</durability>
  </stats>
  <melee>
    <reach>2.4</reach>
    <swing arc="120" seconds="0.4"/>
    <parry>10</parry>
  </melee>
  <effects>
    <effect type="stun" chance="0.3"/>
  </effects>
  <price currency="silver">280</price>
</weapon>
