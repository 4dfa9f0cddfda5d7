<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="prefabs" tilewidth="256" tileheight="224" tilecount="19" columns="0" objectalignment="center">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="player">
  <image width="88" height="88" source="../art/player.png"/>
 </tile>
 <tile id="1" type="fighter">
  <image width="72" height="72" source="../art/fighter.png"/>
 </tile>
 <tile id="2" type="drone">
  <image width="52" height="52" source="../art/drone.png"/>
 </tile>
 <tile id="3" type="gunship">
  <image width="120" height="104" source="../art/gunship.png"/>
 </tile>
 <tile id="4" type="spinner">
  <image width="96" height="96" source="../art/spinner.png"/>
 </tile>
 <tile id="5" type="hunter">
  <image width="96" height="96" source="../art/hunter.png"/>
 </tile>
 <tile id="6" type="turret">
  <image width="80" height="80" source="../art/turret.png"/>
 </tile>
 <tile id="7" type="carrier">
  <image width="88" height="104" source="../art/carrier.png"/>
 </tile>
 <tile id="8" type="rock">
  <image width="96" height="96" source="../art/rock.png"/>
 </tile>
 <tile id="9" type="boulder">
  <image width="160" height="160" source="../art/boulder.png"/>
 </tile>
 <tile id="10" type="mine">
  <image width="60" height="60" source="../art/mine.png"/>
 </tile>
 <tile id="11" type="warden">
  <image width="208" height="168" source="../art/warden.png"/>
 </tile>
 <tile id="12" type="high_warden">
  <image width="208" height="168" source="../art/warden.png"/>
 </tile>
 <tile id="13" type="gate">
  <image width="256" height="224" source="../art/boss_core.png"/>
 </tile>
 <tile id="14" type="gift_shield">
  <image width="56" height="56" source="../art/pickup_shield.png"/>
 </tile>
 <tile id="15" type="gift_spread">
  <image width="56" height="56" source="../art/pickup_spread.png"/>
 </tile>
 <tile id="16" type="gift_speed">
  <image width="56" height="56" source="../art/pickup_speed.png"/>
 </tile>
 <tile id="17" type="gift_bomb">
  <image width="56" height="56" source="../art/pickup_bomb.png"/>
 </tile>
 <tile id="18" type="gift_life">
  <image width="56" height="56" source="../art/pickup_life.png"/>
 </tile>
</tileset>
