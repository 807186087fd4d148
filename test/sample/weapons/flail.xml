<?xml version="1.0" encoding="UTF-8"?>
<weapon id="flail" tier="1">
  <name>Flail</name>
  <category>melee</category>
  <stats>
    <damage min="2" max="9"/>
    <weight>2.6</weight>
    <durability>150</durability>
  </stats>
  <melee>
    <reach>2.1</reach>
    <swing arc="120" seconds="0.5"/>
    <parry>5</parry>
  </melee>
  <price currency="silver">185</price>
</weapon>
