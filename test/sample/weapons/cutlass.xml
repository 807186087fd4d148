<?xml version="1.0" encoding="UTF-8"?>
<weapon id="cutlass" tier="3">
  <name>Cutlass</name>
  <category>melee</category>
  <stats>
    <damage min="3" max="12"/>
    <weight>2.6</weight>
    <durability>180</durability>
  </stats>
  <melee>
    <reach>1.5</reach>
    <swing arc="30" seconds="0.5"/>
    <parry>25</parry>
  </melee>
  <effects>
    <effect type="stun" chance="0.2"/>
    <effect type="slow" chance="0.4"/>
  </effects>
  <price currency="silver">280</price>
</weapon>
