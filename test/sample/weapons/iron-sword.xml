<?xml version="1.0" encoding="UTF-8"?>
<weapon id="iron-sword" tier="2">
  <name>Iron Sword</name>
  <category>melee</category>
  <stats>
    <damage min="6" max="11"/>
    <weight>3.0</weight>
    <durability>160</durability>
  </stats>
  <melee>
    <reach>2.1</reach>
    <swing arc="30" seconds="0.6"/>
    <parry>20</parry>
  </melee>
  <effects>
    <effect type="burn" chance="0.4"/>
    <effect type="bleed" chance="0.3"/>
  </effects>
  <price currency="silver">280</price>
</weapon>
