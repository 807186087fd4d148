<?xml version="1.0" encoding="UTF-8"?>
<weapon id="bearded-axe" tier="2">
  <name>Bearded Axe</name>
  <category>melee</category>
  <stats>
    <damage min="10" max="12"/>
    <weight>1.0</weight>
    <durability>170</durability>
  </stats>
  <melee>
    <reach>1.9</reach>
    <swing arc="30" seconds="0.7"/>
    <parry>5</parry>
  </melee>
  <price currency="silver">365</price>
</weapon>
